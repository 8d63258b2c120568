import WavecrestFetching
import WavecrestStore
import WavecrestViews

/// Audio at a URL, and what is to be kept of it.
struct RemoteAudio: Hashable, Sendable {
    let url: AudioURL
    let cacheKey: String?
    let storing: Storing

    /// Names its entry. No URL holds a line feed, so the two kinds never meet.
    var key: String { cacheKey.map { "\(url.withoutQuery)\n\($0)" } ?? url.text }
}

/// Finds audio by URL: from the library while it is fresh, else from its origin.
final class URLLibrary: Sendable {
    private struct Errand: Hashable {
        let key: String
        let storing: Storing
        let needsSource: Bool
    }

    /// For this long a URL that has failed is not tried again.
    private static let secondsOfRest = 5

    private let library: Library
    private let intake: Intake
    private let fetcher: Fetcher
    private let lifetime: Int
    private let errands = SharedWork<Errand, Recording>()
    private let failures = RecentFailures<AudioURL>(lifetime: .seconds(secondsOfRest)) { error in
        switch error {
        case let error as FetchError: error.kind != .overloaded
        default: Problem(error).map { (400..<500).contains($0.code.status) } == true
        }
    }

    init(_ configuration: Configuration, library: Library, intake: Intake) {
        (self.library, self.intake, lifetime) = (library, intake, configuration.urlLifetime)
        fetcher = Fetcher(
            policy: AddressPolicy(
                allowedHosts: configuration.allowedHosts,
                allowedNetworks: configuration.allowedNetworks),
            userAgent: configuration.userAgent, maxBytes: configuration.maxUpload)
    }

    /// Refuses a host that is not allowed, whether or not its audio is stored.
    func remote(_ text: String, cacheKey: String?, storing: Storing) throws -> RemoteAudio {
        let url = try AudioURL(text)
        try fetcher.check(url)
        guard cacheKey != "" else {
            throw RouteOptions.cacheKey.error(
                "cacheKey is empty. Give it a value, or leave it out.")
        }
        return RemoteAudio(url: url, cacheKey: cacheKey, storing: storing)
    }

    /// With `needsSource`, audio of which only the summary is stored is fetched again.
    func find(_ remote: RemoteAudio, needsSource: Bool = false, observer: Progress.Observer? = nil)
        async throws -> Recording
    {
        let errand = Errand(key: remote.key, storing: remote.storing, needsSource: needsSource)
        return try await errands.value(for: errand, observer: observer) { report in
            let known = try await self.known(remote, needsSource: needsSource, report: report)
            if let known, known.link.freshUntil > unixTime() { return known.recording }
            return try await self.refresh(remote, known, report: report)
        }
    }

    private typealias Known = (link: URLLink, recording: Recording)

    private func known(
        _ remote: RemoteAudio, needsSource: Bool, report: @escaping Progress.Observer
    ) async throws -> Known? {
        guard let link = try await library.disk.run({ try self.library.store.link(remote.key) }),
            !needsSource || library.store.entry(link.id)?.hasSource == true,
            var recording = try await library.find(link.id, observer: report)
        else { return nil }
        recording.freshUntil = link.freshUntil
        return (link, recording)
    }

    private func refresh(
        _ remote: RemoteAudio, _ known: Known?, report: @escaping Progress.Observer
    ) async throws -> Recording {
        do {
            return try await failures.attempt(remote.url) {
                try await fetch(remote, known, report: report)
            }
        } catch let error as FetchError {
            if var old = known?.recording, error.isPassing {
                old.freshUntil = unixTime() + min(Self.secondsOfRest, lifetime)
                return old
            }
            // Else an outage after a 404 would bring the old audio back.
            if known != nil {
                try await library.disk.run { try self.library.store.removeLink(remote.key) }
            }
            throw error
        }
    }

    private func fetch(_ remote: RemoteAudio, _ known: Known?, report: @escaping Progress.Observer)
        async throws -> Recording
    {
        report(Progress(stage: .fetching, fraction: 0))
        let lease = try await intake.open()
        let fetched = try await fetcher.fetch(
            remote.url.text, validators: known.map { ($0.link.entityTag, $0.link.lastModified) },
            progress: { received, total in
                report(
                    Progress(
                        stage: .fetching,
                        fraction: total.map { Double(received) / Double(max($0, 1)) } ?? 0))
            }, into: lease.append)
        var (link, recording): Known
        if fetched.notModified, let known {
            (link, recording) = known
        } else {
            let arrival = lease.finish()
            recording = try await library.add(arrival, remote.storing, observer: report)
            link = URLLink(
                id: arrival.upload.id, freshUntil: 0, entityTag: fetched.entityTag,
                lastModified: fetched.lastModified)
        }
        link.freshUntil = unixTime() + lifetime
        recording.freshUntil = link.freshUntil
        if remote.storing.extent != .nothing {
            // Without the link the URL is only fetched again.
            try? await library.disk.run { [link] in
                try self.library.store.putLink(link, for: remote.key)
            }
        }
        return recording
    }
}

extension FetchError {
    /// Whether the origin is out of reach or out of order, and has not said that the audio is gone.
    fileprivate var isPassing: Bool {
        kind == .timeout || kind == .overloaded || kind == .failed && originStatus ?? 500 >= 500
    }
}
