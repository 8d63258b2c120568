import Synchronization
import WavecrestAdmission
import WavecrestDecoding
import WavecrestFetching

/// One URL that is being followed, with the one connection and the one decode that its watchers share.
final class LiveStream: Sendable {
    private struct State {
        var listeners: [Int: AsyncStream<Void>.Continuation] = [:]
        /// A plain request counts as watching until then.
        var watchedUntil: ContinuousClock.Instant
        /// Set once following has ended: with success for a playlist that has come to its end.
        var outcome: Result<Void, any Error>?
        var task: Task<Void, Never>?
    }

    /// Lets the decoder, which is made first, wake the listeners.
    private final class Listeners: Sendable {
        let state: Mutex<State>

        init(_ state: consuming State) { self.state = Mutex(state) }

        func wake() {
            for listener in state.withLock({ $0.listeners.values }) { listener.yield() }
        }
    }

    /// How long after its start a stream may still be catching up with what the origin had ready.
    private static let catchingUpTime = Duration.seconds(1)

    private let decoder: LiveDecoder
    private let shared: Listeners
    private let start = ContinuousClock.now
    private let counter = Atomic(0)

    init(workers: WorkerPool, tracks: TrackSelection, historySeconds: Int) {
        shared = Listeners(State(watchedUntil: .now + .seconds(1)))
        decoder = LiveDecoder(
            workers: workers, tracks: tracks, historySeconds: Double(historySeconds),
            observer: shared.wake)
    }

    /// The levels so far, or nil if there are none yet. Throws the error that ended the following.
    var known: KnownAudio? {
        get throws {
            try shared.state.withLock { try $0.outcome?.get() }
            return decoder.known
        }
    }

    var hasEnded: Bool { shared.state.withLock { $0.outcome != nil } }

    var isWatched: Bool {
        shared.state.withLock { !$0.listeners.isEmpty || $0.watchedUntil > .now }
    }

    /// Starts to follow, once `admit` has given it a place.
    func follow(
        _ url: AudioURL, with fetcher: Fetcher, admit: @escaping @Sendable () async throws -> Place
    ) {
        let task = Task { [decoder] in
            do {
                let place = try await admit()
                defer { place.leave() }
                try await fetcher.follow(url) { event in
                    switch event {
                    case .bytes(let bytes): try decoder.feed(bytes)
                    case .gap(let seconds): try decoder.interrupt(seconds: seconds)
                    case .replaced: try decoder.startOver()
                    }
                }
                end(.success(()))
            } catch {
                end(.failure(error))
            }
            decoder.cancel()
        }
        shared.state.withLock { $0.task = task }
    }

    func stop() {
        shared.state.withLock { $0.task }?.cancel()
        decoder.cancel()
    }

    func watch(for time: Duration) {
        shared.state.withLock { $0.watchedUntil = max($0.watchedUntil, .now + time) }
    }

    /// Yields now, and whenever the levels have changed. It ends when the following does. Whoever
    /// reads it counts as watching.
    func changes() -> AsyncStream<Void> {
        let number = counter.add(1, ordering: .relaxed).newValue
        let (changes, listener) = AsyncStream<Void>.makeStream(bufferingPolicy: .bufferingNewest(1))
        listener.onTermination = { [shared] _ in
            shared.state.withLock { $0.listeners[number] = nil }
        }
        listener.yield()
        let hasEnded = shared.state.withLock { state in
            if state.outcome == nil { state.listeners[number] = listener }
            return state.outcome != nil
        }
        if hasEnded { listener.finish() }
        return changes
    }

    /// The levels, once there are any and they reach `end`, or else at `deadline`. A stream that has
    /// only just begun is first given a moment to catch up.
    func known(reaching end: Double?, by deadline: ContinuousClock.Instant) async throws
        -> KnownAudio?
    {
        var earlier: Int?
        while .now < deadline, !hasEnded {
            if let info = try known?.info, info.duration >= end ?? 0 {
                if earlier == info.frames || .now - start > Self.catchingUpTime { break }
                earlier = info.frames
            }
            try await Task.sleep(until: min(.now + .milliseconds(50), deadline))
        }
        return try known
    }

    private func end(_ outcome: Result<Void, any Error>) {
        let listeners = shared.state.withLock { state in
            state.outcome = outcome
            state.task = nil
            return state.listeners.values
        }
        for listener in listeners { listener.finish() }
    }
}
