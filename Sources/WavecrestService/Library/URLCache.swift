import WavecrestAdmission
import WavecrestFetching
import WavecrestHTTP
import WavecrestOptions
import WavecrestStore

/// Audio at a URL, and what is to be stored of it.
struct RemoteAudio: Sendable {
    let url: AudioURL
    let cacheKey: String?
    let policy: StoragePolicy
    /// Whether the origin is to be asked even if the stored audio is fresh.
    var refreshes = false
    /// Whether the request has `wait`.
    var isPolled = false
    /// Whether the request can be answered from the start of a broadcast.
    var takesEndless = false
    /// The body of the request, which tells when its client has left.
    let requester: RequestBody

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
        let refreshes: Bool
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
    private let downloader: Downloader
    private let lifetime: Int
    private let lookups: Downloads<Lookup>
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
        editor: StoreEditor, downloader: Downloader
    ) {
        self.storage = storage
        self.library = library
        self.editor = editor
        self.downloader = downloader
        lifetime = configuration.urlLifetime
        lookups = Downloads(grace: configuration.downloadGrace)
    }

    func stopDownloads() { lookups.stopAll() }

    /// Checks a URL. A host that is not allowed is refused even if its audio is already stored.
    func remote(
        _ text: String, cacheKey: String?, policy: StoragePolicy, for requester: RequestBody
    ) throws -> RemoteAudio {
        let url = try AudioURL(text)
        try downloader.fetcher.check(url)
        guard cacheKey != "" else {
            throw RouteOptions.cacheKey.error(
                "\(option: RouteOptions.cacheKey) is empty. Give it a value, or leave it out.")
        }
        return RemoteAudio(url: url, cacheKey: cacheKey, policy: policy, requester: requester)
    }

    /// With `needsSource`, audio of which only the summary is stored is fetched again.
    func find(_ remote: RemoteAudio, needsSource: Bool = false, observer: Progress.Observer? = nil)
        async throws -> ResolvedAudio
    {
        let lookup = Lookup(
            key: remote.key, policy: remote.policy, needsSource: needsSource,
            refreshes: remote.refreshes)
        return try await remote.requester.whileClientWaits { [self] in
            try await lookups.value(for: lookup, of: remote, observer: observer) { [self] in
                try await look(for: remote, needsSource: needsSource, as: $0)
            }
        }
    }

    private func look(for remote: RemoteAudio, needsSource: Bool, as download: Download)
        async throws
        -> ResolvedAudio
    {
        let stored = try await stored(
            remote, needsSource: needsSource, report: download.replaceProgress)
        if remote.refreshes {
            failures.forget(remote.url)
        } else if let stored, stored.link.freshUntil > unixTime() {
            return stored.audio
        }
        return try await refresh(remote, stale: stored, for: download)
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

    /// Asks the origin. During an outage there the stale audio is served, unless the request was
    /// made to get the current one.
    private func refresh(_ remote: RemoteAudio, stale: Linked?, for download: Download) async throws
        -> ResolvedAudio
    {
        do {
            return try await failures.attempt(remote.url) {
                try await fetch(remote, stale: stale, for: download)
            }
        } catch let error where error.isTemporary {
            guard var old = stale?.audio, !remote.refreshes else { throw error }
            old.freshUntil = unixTime() + min(Self.secondsBeforeRetry, lifetime)
            return old
        } catch let error as FetchError {
            // The origin has withdrawn the audio, as with a 404. Remove the link, or a later outage
            // would serve the audio again.
            if let stale {
                try await storage.onDisk { try $0.removeLink(remote.key) }
                library.forget(stale.link.id)
            }
            throw error
        }
    }

    private func fetch(_ remote: RemoteAudio, stale: Linked?, for download: Download) async throws
        -> ResolvedAudio
    {
        let validators = stale.map {
            Validators(
                entityTag: $0.link.entityTag, lastModified: $0.link.lastModified,
                redirectedTo: $0.link.redirectedTo)
        }
        var current: Linked
        switch (
            try await downloader.fetch(remote.url, validators: validators, for: download), stale
        )
        {
        case (.notModified, let stale?): current = stale
        case (.notModified, nil): preconditionFailure("Only validators can bring a 304")
        case (.file(let received, let found), _):
            current = Linked(
                link: URLLink(
                    id: received.spooled.id, freshUntil: 0, entityTag: found.entityTag,
                    lastModified: found.lastModified, redirectedTo: found.redirectedTo),
                audio: try await editor.add(
                    received, remote.policy, observer: download.replaceProgress))
        }
        let earlier = remote.refreshes ? try await storage.onDisk { try $0.link(remote.key) } : nil
        current.link.freshUntil = unixTime() + lifetime
        current.audio.freshUntil = current.link.freshUntil
        if remote.policy.extent != .nothing {
            // If the link cannot be written, the only cost is another fetch next time.
            try? await storage.onDisk { [link = current.link] in
                try $0.putLink(link, for: remote.key)
            }
        }
        // Replies that were made for this URL are cached for as long as it would have been fresh.
        if let id = earlier?.id, id != current.link.id { library.forget(id) }
        return current.audio
    }
}

extension Error {
    /// Whether the origin could not be asked just now, as opposed to saying that the audio is gone.
    fileprivate var isTemporary: Bool {
        (self as? FetchError)?.isTemporary ?? (self as? AdmissionError == .busy(.fetching))
    }
}
