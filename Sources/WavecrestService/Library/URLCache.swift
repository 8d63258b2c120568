import WavecrestFetching
import WavecrestOptions
import WavecrestStore

/// Audio at a URL, and what is to be stored of it.
struct RemoteAudio: Hashable, Sendable {
    let url: AudioURL
    let cacheKey: String?
    let policy: StoragePolicy

    /// The name of its link in the store. A line feed separates the `cacheKey`, because no URL has
    /// one: the key of a URL with a `cacheKey` can then never equal that of a URL without.
    var key: String { cacheKey.map { "\(url.withoutQuery)\n\($0)" } ?? url.text }
}

/// Finds audio by URL: in the store while it is fresh, and else at its origin.
///
/// The store keeps a link for each URL, which has the audio's id, the origin's validators, and the
/// time until which it is fresh.
final class URLCache: Sendable {
    /// Requests that agree in all of this share one lookup, and so one fetch.
    private struct Lookup: Hashable {
        let key: String
        let policy: StoragePolicy
        let needsSource: Bool
    }

    private struct Linked {
        var link: URLLink
        var audio: ResolvedAudio
    }

    /// How long a URL that has failed is not tried again.
    private static let secondsBeforeRetry = 5

    private let storage: Storage
    private let library: SummaryLibrary
    private let editor: StoreEditor
    private let spooler: Spooler
    private let fetcher: Fetcher
    private let lifetime: Int
    private let lookups = SharedWork<Lookup, ResolvedAudio>()
    /// Only the faults of the origin or of its file are remembered, and not those of this service.
    private let failures = RecentFailures<AudioURL>(lifetime: .seconds(secondsBeforeRetry)) {
        error in
        switch error {
        case let error as FetchError: error.kind != .overloaded
        default: Problem(error).map { (400..<500).contains($0.code.status) } == true
        }
    }

    init(
        _ configuration: Configuration, storage: Storage, library: SummaryLibrary,
        editor: StoreEditor, spooler: Spooler
    ) {
        self.storage = storage
        self.library = library
        self.editor = editor
        self.spooler = spooler
        lifetime = configuration.urlLifetime
        fetcher = Fetcher(
            policy: AddressPolicy(
                allowedHosts: configuration.allowedHosts,
                allowedNetworks: configuration.allowedNetworks),
            userAgent: configuration.userAgent, maxBytes: configuration.maxUpload)
    }

    /// Checks a URL. A host that is not allowed is refused even if its audio is already stored.
    func remote(_ text: String, cacheKey: String?, policy: StoragePolicy) throws -> RemoteAudio {
        let url = try AudioURL(text)
        try fetcher.check(url)
        guard cacheKey != "" else {
            throw RouteOptions.cacheKey.error(
                "\(option: RouteOptions.cacheKey) is empty. Give it a value, or leave it out.")
        }
        return RemoteAudio(url: url, cacheKey: cacheKey, policy: policy)
    }

    /// With `needsSource`, audio of which only the summary is stored is fetched again.
    func find(_ remote: RemoteAudio, needsSource: Bool = false, observer: Progress.Observer? = nil)
        async throws -> ResolvedAudio
    {
        let lookup = Lookup(key: remote.key, policy: remote.policy, needsSource: needsSource)
        return try await lookups.value(for: lookup, observer: observer) { report in
            let stored = try await self.stored(remote, needsSource: needsSource, report: report)
            if let stored, stored.link.freshUntil > unixTime() { return stored.audio }
            return try await self.refresh(remote, stale: stored, report: report)
        }
    }

    private func stored(
        _ remote: RemoteAudio, needsSource: Bool, report: @escaping Progress.Observer
    ) async throws -> Linked? {
        guard let link = try await storage.onDisk({ try $0.link(remote.key) }),
            !needsSource || storage.store.entry(link.id)?.hasSource == true,
            let record = try await library.find(link.id, observer: report)
        else { return nil }
        var audio = ResolvedAudio(record)
        audio.freshUntil = link.freshUntil
        return Linked(link: link, audio: audio)
    }

    /// Asks the origin. During an outage there, the stale audio is served.
    private func refresh(
        _ remote: RemoteAudio, stale: Linked?, report: @escaping Progress.Observer
    ) async throws -> ResolvedAudio {
        do {
            return try await failures.attempt(remote.url) {
                try await fetch(remote, stale: stale, report: report)
            }
        } catch let error as FetchError {
            if var old = stale?.audio, error.isTemporary {
                old.freshUntil = unixTime() + min(Self.secondsBeforeRetry, lifetime)
                return old
            }
            // The origin has withdrawn the audio, as with a 404. Remove the link, or a later outage
            // would serve the audio again.
            if stale != nil { try await storage.onDisk { try $0.removeLink(remote.key) } }
            throw error
        }
    }

    private func fetch(_ remote: RemoteAudio, stale: Linked?, report: @escaping Progress.Observer)
        async throws -> ResolvedAudio
    {
        report(Progress(stage: .fetching, fraction: 0))
        let slot = try await spooler.openSlot()
        let fetched = try await fetcher.fetch(
            remote.url.text, validators: stale.map { ($0.link.entityTag, $0.link.lastModified) },
            progress: { received, total in
                let fraction = total.map { Double(received) / Double(max($0, 1)) } ?? 0
                report(Progress(stage: .fetching, fraction: fraction))
            }, into: slot.append)
        var current: Linked
        if fetched.notModified, let stale {
            current = stale
        } else {
            let received = slot.finish()
            current = Linked(
                link: URLLink(
                    id: received.spooled.id, freshUntil: 0, entityTag: fetched.entityTag,
                    lastModified: fetched.lastModified),
                audio: try await editor.add(received, remote.policy, observer: report))
        }
        current.link.freshUntil = unixTime() + lifetime
        current.audio.freshUntil = current.link.freshUntil
        if remote.policy.extent != .nothing {
            // If the link cannot be written, the only cost is another fetch next time.
            try? await storage.onDisk { [link = current.link] in
                try $0.putLink(link, for: remote.key)
            }
        }
        return current.audio
    }
}

extension FetchError {
    /// Whether the origin is unreachable or broken, as opposed to saying that the audio is gone.
    fileprivate var isTemporary: Bool {
        kind == .timeout || kind == .overloaded || kind == .failed && originStatus ?? 500 >= 500
    }
}
