import WavecrestDecoding
import WavecrestViews

/// Runs a view's plan on resolved audio, and encodes the output.
final class ViewRenderer: Sendable {
    fileprivate let sources: SourceFiles
    fileprivate let derived: DerivedResults
    fileprivate let jobs: JobRunner
    private let links: Links

    init(sources: SourceFiles, derived: DerivedResults, jobs: JobRunner, links: Links) {
        self.sources = sources
        self.derived = derived
        self.jobs = jobs
        self.links = links
    }

    /// The body of the reply. Audio that fails a check is thrown as the problem `check-failed`.
    func render(_ plan: Plan, of audio: [ResolvedAudio], for grant: Grant, trace: Trace)
        async throws -> [UInt8]
    {
        let served = audio.map {
            ServedAudio(
                resolved: $0, identity: links.identity(of: $0, for: grant), grain: grant.grain,
                renderer: self, trace: trace)
        }
        return try await trace.measure("render") {
            let output = try await plan.render(ServedInputs(all: served))
            guard let failure = output.failure else { return output.bytes }
            var problem = Problem(.checkFailed, failure)
            problem.result = output.result
            problem.headers = audio[0].headers
            throw problem
        }
    }

    /// Runs a job on the sources of some audio, each under the name that the job knows it by.
    fileprivate func run<Work: Job>(
        _ job: Work, on named: [(name: InputName, audio: ResolvedAudio)]
    )
        async throws -> Work.Output
    {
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
    let grain: Int
    let renderer: ViewRenderer
    let trace: Trace

    var knownInfo: AudioInfo? { resolved.summarized.info }

    func summary() -> SummarizedAudio { resolved.summarized }

    func run<Work: Job>(_ job: Work) async throws -> Work.Output {
        try await trace.measure("measure") { try await renderer.run(job, on: [(.audio, resolved)]) }
    }

    func remembered<Work: Job>(_ job: Work) async throws -> Work.Output {
        try await trace.measure("measure") {
            try await renderer.derived.result(of: job, on: resolved) { _ in
                try await renderer.run(job, on: [(.audio, resolved)])
            }
        }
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
        return try await all[0].trace.measure("measure") {
            try await all[0].renderer.run(job, on: named)
        }
    }
}
