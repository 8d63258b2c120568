import WavecrestAdmission
import WavecrestDecoding
import WavecrestHTTP
import WavecrestViews

/// Runs a view's plan on resolved audio, and encodes the output.
final class ViewRenderer: Sendable {
    fileprivate let sources: SourceFiles
    fileprivate let derived: DerivedResults
    fileprivate let jobs: JobRunner
    fileprivate let covers: CoverFetcher
    private let links: Links
    private let admission: Admission

    init(
        sources: SourceFiles, derived: DerivedResults, jobs: JobRunner, covers: CoverFetcher,
        links: Links, admission: Admission
    ) {
        self.covers = covers
        self.admission = admission
        self.sources = sources
        self.derived = derived
        self.jobs = jobs
        self.links = links
    }

    /// The body of the reply. Audio that fails a check is thrown as the problem `check-failed`.
    func render(_ plan: Plan, of audio: [ResolvedAudio], for grant: Grant, trace: Trace)
        async throws -> [UInt8]
    {
        try await render(plan, of: audio, for: grant, trace: trace) { $0 }
    }

    /// The same, passed through `finish`, which may compress it. All of it waits for a place.
    func render<Reply: Sendable>(
        _ plan: Plan, of audio: [ResolvedAudio], for grant: Grant, trace: Trace,
        finish: @Sendable ([UInt8]) -> Reply
    ) async throws -> Reply {
        try await compute(plan.size.demand(for: audio[0].summarized.info), trace: trace) { turn in
            let served = audio.map {
                ServedAudio(
                    resolved: $0, identity: links.identity(of: $0, for: grant), grant: grant,
                    renderer: self, turn: turn, trace: trace)
            }
            let output = try await plan.render(ServedInputs(all: served))
            for input in audio { try input.chosen.checkReads() }
            guard let failure = output.failure else { return finish(output.bytes) }
            var problem = Problem(.checkFailed, failure)
            problem.result = output.result
            problem.headers = audio[0].headers
            throw problem
        }
    }

    /// The reply for audio that is not all known.
    func partialResponse(
        _ plan: Plan, of audio: PartialAudio, mediaType: String, _ context: RequestContext
    ) async throws -> Response {
        let (request, trace) = (context.request, context.trace)
        let reply = try await context.body.whileClientWaits {
            try await self.compute(plan.size.demand(for: audio.likelyInfo), trace: trace) { _ in
                Representation(
                    try await plan.render(audio).bytes, mediaType: mediaType, for: request)
            }
        }
        var response = reply.response(to: request, cacheControl: "no-store")
        response.headers.append("Audio-Complete", "false")
        return response
    }

    /// The output for one event of a live stream.
    func render(_ plan: Plan, of audio: PartialAudio) async throws -> Output {
        try await admission.compute(plan.size.demand(for: audio.likelyInfo)) { _ in
            try await plan.render(audio)
        }
    }

    /// Waits for a place, and makes a reply there.
    func compute<Reply: Sendable>(
        _ demand: Demand, trace: Trace, _ work: @Sendable (Turn) async throws -> Reply
    ) async throws -> Reply {
        let arrival = ContinuousClock.now
        return try await admission.compute(demand) { turn in
            trace.note("queue", since: arrival)
            return try await trace.measure("render") { try await work(turn) }
        }
    }

    /// Runs a job on the sources of some audio, each under the name that the job knows it by.
    fileprivate func run<Work: Job>(
        _ job: Work, on named: [(name: InputName, audio: ResolvedAudio)]
    )
        async throws -> Work.Output
    {
        if let output = named[0].audio.openSource?.shared?.takeOutput(of: job) { return output }
        var inputs: JobInputs = [:]
        for (name, audio) in named {
            inputs[name] = JobInput(file: try await sources.open(audio), tracks: audio.tracks)
        }
        return try await jobs.run(job, on: inputs, ids: named.map(\.audio.record.id))
    }
}

/// One input as a view sees it in the server.
private struct ServedAudio: Audio {
    let resolved: ResolvedAudio
    let identity: AudioIdentity?
    let grant: Grant
    let renderer: ViewRenderer
    let turn: Turn
    let trace: Trace

    var knownInfo: AudioInfo? { resolved.summarized.info }

    var grain: Int { grant.grain }
    var mayReadTags: Bool { grant.mayReadTags }
    var canBeFetchedAgain: Bool { resolved.freshUntil != nil }

    func summary() -> SummarizedAudio { resolved.summarized }

    func picture(at url: String) async throws -> Cover? {
        try await measuring { try await renderer.covers.cover(at: url, for: grant) }
    }

    func run<Work: Job>(_ job: Work) async throws -> Work.Output {
        try await measuring { try await renderer.run(job, on: [(.audio, resolved)]) }
    }

    func remembered<Work: Job>(_ job: Work) async throws -> Work.Output {
        @Sendable func result() async throws -> Work.Output {
            try await renderer.derived.result(of: job, on: resolved) { _ in
                try await renderer.run(job, on: [(.audio, resolved)])
            }
        }
        guard resolved.record.id != nil, resolved.isStored else {
            return try await measuring(result)
        }
        // A task of its own is not cancelled when the client leaves. The result is stored, so a
        // client that timed out finds it when it asks again.
        return try await measuring { try await Task(operation: result).value }
    }

    /// Waits for a job, and leaves the place of the rendering to others meanwhile.
    func measuring<Value>(_ work: () async throws -> Value) async throws -> Value {
        try await trace.measure("measure") { try await turn.pausing(for: work) }
    }
}

private struct ServedInputs: Inputs {
    /// The main input is the first.
    let all: [ServedAudio]

    var main: any Audio { all[0] }

    subscript(input: Input) -> any Audio {
        guard let audio = all.first(where: { $0.resolved.input == input }) else {
            preconditionFailure("The view does not declare the input \(input.name)")
        }
        return audio
    }

    func run<Work: Job>(_ job: Work) async throws -> Work.Output {
        let named = all.map { (name: $0.resolved.input.jobName, audio: $0.resolved) }
        return try await all[0].measuring {
            try await all[0].renderer.run(job, on: named)
        }
    }
}
