import Synchronization
import WavecrestFetching

/// The downloads that are under way. Requests with the same key share one.
final class Downloads<Key: Hashable & Sendable>: Sendable {
    /// An outcome that the store does not have is kept this long for a caller who asks again and
    /// again with `wait`. Otherwise each of its requests could start the download anew.
    private static var keepingTime: Duration { .seconds(5) }

    private let grace: Download.Grace
    private let running = Mutex<[Key: Download]>([:])

    init(grace: Download.Grace) { self.grace = grace }

    func value(
        for key: Key, of remote: RemoteAudio, observer: Progress.Observer?,
        work: @escaping @Sendable (Download) async throws -> ResolvedAudio
    ) async throws -> ResolvedAudio {
        let download = running.withLock { running in
            if let found = running[key], !(remote.takesEndless && found.wasEndless) { return found }
            let made = Download(of: remote.url, grace: grace) { [weak self] in
                self?.ended($0, under: key, with: $1)
            }
            running[key] = made
            return made
        }
        if remote.isPolled { download.isPolled.store(true, ordering: .relaxed) }
        return try await download.value(
            observer: observer, takesEndless: remote.takesEndless, work: work)
    }

    func stopAll() {
        for download in running.withLock({ $0.values }) { download.stop() }
    }

    private func ended(
        _ download: Download, under key: Key, with outcome: Download.Outcome
    ) {
        @Sendable func remove() { running.withLock { if $0[key] === download { $0[key] = nil } } }
        let isWorthKeeping =
            switch outcome {
            case .success(let audio): !audio.isStored
            case .failure(let error): !(error is CancellationError)
            }
        guard isWorthKeeping, download.isPolled.load(ordering: .relaxed) else { return remove() }
        Task {
            try? await Task.sleep(for: Self.keepingTime)
            remove()
        }
    }
}
