import Synchronization
import WavecrestAdmission
import WavecrestDecoding
import WavecrestFetching

/// The URLs that are being followed. One is followed for as long as anybody watches it.
final class LiveStreams: Sendable {
    private struct Key: Hashable {
        let url: String
        let tracks: TrackSelection
    }

    /// What a worker takes besides the pages that all workers share.
    private static let workerMemory = 1_500_000
    /// The levels of a second of stereo.
    private static let bytesPerSecond = 1300

    /// The seconds of levels that are kept of each stream.
    let history: Int
    private let watchingTime: Duration
    private let fetcher: Fetcher
    private let workers: WorkerPool
    private let admission: Admission
    private let streams = Mutex<[Key: LiveStream]>([:])

    init(
        _ configuration: Configuration, fetcher: Fetcher, workers: WorkerPool, admission: Admission
    ) {
        history = configuration.liveHistory
        watchingTime = configuration.watchingTime
        self.fetcher = fetcher
        self.workers = workers
        self.admission = admission
    }

    /// For a plain request, which counts as watching for a while.
    func watch(_ remote: RemoteAudio, tracks: TrackSelection) -> LiveStream {
        streams.withLock { streams in
            let stream = find(remote, tracks, in: &streams)
            stream.watch(for: watchingTime)
            return stream
        }
    }

    /// For a stream of events, which counts as watching while it reads `changes`.
    func listen(to remote: RemoteAudio, tracks: TrackSelection)
        -> (stream: LiveStream, changes: AsyncStream<Void>)
    {
        streams.withLock { streams in
            let stream = find(remote, tracks, in: &streams)
            return (stream, stream.changes())
        }
    }

    func stopAll() {
        for stream in streams.withLock({ $0.values }) { stream.stop() }
    }

    private func find(
        _ remote: RemoteAudio, _ tracks: TrackSelection, in streams: inout [Key: LiveStream]
    ) -> LiveStream {
        let key = Key(url: remote.key, tracks: tracks)
        if let stream = streams[key] { return stream }
        let stream = LiveStream(workers: workers, tracks: tracks, historySeconds: history)
        let cost = Cost(memory: Self.workerMemory + history * Self.bytesPerSecond)
        let demand = Demand(.streaming, cost, origin: remote.url.origin)
        stream.follow(remote.url, with: fetcher) { [admission] in try await admission.enter(demand)
        }
        streams[key] = stream
        Task { await self.retire(stream, under: key) }
        return stream
    }

    /// Waits until nobody watches the stream or it has failed, and then ends it. A failure so stays
    /// for a second or two, and the next request after that tries again.
    private func retire(_ stream: LiveStream, under key: Key) async {
        var hasFailed = false
        while true {
            try? await Task.sleep(for: min(watchingTime, .seconds(1)))
            let isRetired = streams.withLock { streams in
                guard hasFailed || !stream.isWatched else { return false }
                streams[key] = nil
                return true
            }
            if isRetired { return stream.stop() }
            do { _ = try stream.known } catch { hasFailed = true }
        }
    }
}
