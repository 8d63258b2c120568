import Synchronization
import WavecrestOptions
import WavecrestStore
import WavecrestViews

/// The audio that a request names.
enum Subject: Sendable {
    case demo
    case stored(AudioID)
    case remote(RemoteAudio)
    case upload(Intake.Arrival, Storing)

    /// Nil until a URL has been fetched.
    var name: String? {
        switch self {
        case .demo: DemoAudio.id
        case .stored(let id): id.hex
        case .remote: nil
        case .upload(let arrival, _): arrival.upload.id.hex
        }
    }
}

/// Leads from each way of naming audio to a recording.
final class Finder: Sendable {
    let library: Library
    let urls: URLLibrary
    let intake: Intake
    private let keepsSource: Bool
    private let demo = Mutex<Recording?>(nil)
    private let demoWork = SharedWork<String, Recording>()

    init(_ configuration: Configuration, library: Library, metrics: Metrics) {
        (self.library, keepsSource) = (library, configuration.keepsSource)
        intake = Intake(library.store, maxUpload: configuration.maxUpload, metrics: metrics)
        urls = URLLibrary(configuration, library: library, intake: intake)
    }

    func storing(_ options: Options) throws -> Storing {
        try Storing(options, keepsSource: keepsSource)
    }

    /// Receives the body, if that is the audio, once all the options are found good.
    func subject(of exchange: Exchange) async throws -> Subject {
        let (call, options, body) = (exchange.call, exchange.options, exchange.body)
        let storing = try storing(options)
        let (url, cacheKey) = (
            try options.value(RouteOptions.url), try options.value(RouteOptions.cacheKey)
        )
        try options.requireAllRead()
        if call.id != nil { return call.namesDemo ? .demo : .stored(try call.storedID()) }
        guard call.route.method == "GET" else {
            return .upload(
                try await exchange.trace.measure("receive") {
                    try await intake.receive(body, of: call.request)
                }, storing)
        }
        guard let url else {
            throw RouteOptions.url.error(
                "No audio is named. Add url=…, or use /v1/audio/{id}/\(call.route.name); the id demo always works."
            )
        }
        return .remote(try urls.remote(url, cacheKey: cacheKey, storing: storing))
    }

    func recording(of subject: Subject, trace: Trace, observer: Progress.Observer? = nil)
        async throws -> Recording
    {
        switch subject {
        case .demo: try await demoRecording()
        case .stored(let id):
            try await trace.measure("load") { try await library.require(id, observer: observer) }
        case .remote(let remote):
            try await trace.measure("fetch") { try await urls.find(remote, observer: observer) }
        case .upload(let arrival, let storing):
            try await trace.measure("decode") {
                try await library.add(arrival, storing, observer: observer)
            }
        }
    }

    /// Runs `work`, and once more after a new fetch if it needs the evicted source of a URL.
    func using<Value>(
        _ subject: Subject, trace: Trace, observer: Progress.Observer? = nil,
        _ work: (Recording) async throws -> Value
    ) async throws -> Value {
        do {
            return try await work(recording(of: subject, trace: trace, observer: observer))
        } catch ViewError.sourceEvicted {
            guard case .remote(let remote) = subject else { throw ViewError.sourceEvicted }
            return try await work(
                trace.measure("fetch") {
                    try await urls.find(remote, needsSource: true, observer: observer)
                })
        }
    }

    private func demoRecording() async throws -> Recording {
        if let known = demo.withLock({ $0 }) { return known }
        return try await demoWork.value(for: DemoAudio.id) { [self] report in
            let file = try await library.disk.run(DemoAudio.file)
            var made = try await library.decoder.summarize(file, as: nil, report: report)
            made.file = file
            demo.withLock { [made] in $0 = made }
            return made
        }
    }
}
