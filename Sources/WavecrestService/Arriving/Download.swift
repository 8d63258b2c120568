import Synchronization
import WavecrestAdmission
import WavecrestFetching

/// The work of getting one URL's audio, which its requests share and which may outlive them.
///
/// What happens when nobody waits depends on the download's `Extent`.
final class Download: Sendable {
    enum Extent {
        /// It has not been given a place yet. It is dropped after a few seconds.
        case queued
        /// Its length is not known. It is stopped after a minute, or sooner if its place is needed.
        case unknown
        /// It goes on, unless its place is needed.
        case known
        /// A broadcast. It is stopped at once.
        case endless
        /// All its bytes are here, so it is finished and stored.
        case arrived
    }

    /// How long a download is kept for a visitor who may come back, by its extent.
    struct Grace {
        var queued = Duration.seconds(5)
        var unknown = Duration.seconds(60)
        /// A player asks again within this time, so it does not lose its place between two requests.
        var beforeGivingWay = Duration.seconds(2)
    }

    typealias Outcome = Result<ResolvedAudio, any Error>

    private struct Waiter {
        let continuation: CheckedContinuation<ResolvedAudio, any Error>
        let observer: Progress.Observer?
        let takesEndless: Bool
    }

    private struct State {
        var waiters: [Int: Waiter] = [:]
        var extent = Extent.queued
        var place: Place?
        var progress: Progress?
        var task: Task<Void, Never>?
        var timer: Task<Void, Never>?
        var outcome: Outcome?
    }

    private let url: AudioURL
    private let grace: Grace
    private let didEnd: @Sendable (Download, Outcome) -> Void
    private let state = Mutex(State())
    private let counter = Atomic(0)
    /// Whether a request with `wait` has joined, whose caller is likely to ask again.
    let isPolled = Atomic(false)

    init(
        of url: AudioURL, grace: Grace,
        didEnd: @escaping @Sendable (Download, Outcome) -> Void
    ) {
        self.url = url
        self.grace = grace
        self.didEnd = didEnd
    }

    /// Whether it was stopped for being a broadcast.
    var wasEndless: Bool { state.withLock { $0.extent == .endless && $0.outcome != nil } }

    /// Waits for the audio. The first call starts `work`. `observer` is given the latest progress
    /// at once. Without `takesEndless`, a broadcast is an error.
    func value(
        observer: Progress.Observer?, takesEndless: Bool,
        work: @escaping @Sendable (Download) async throws -> ResolvedAudio
    ) async throws -> ResolvedAudio {
        let number = counter.add(1, ordering: .relaxed).newValue
        return try await withTaskCancellationHandler {
            try await withCheckedThrowingContinuation { continuation in
                let (outcome, progress) = state.withLock { state -> (Outcome?, Progress?) in
                    if let outcome = state.outcome { return (outcome, nil) }
                    state.task = state.task ?? Task { await self.run(work) }
                    state.waiters[number] = Waiter(
                        continuation: continuation, observer: observer, takesEndless: takesEndless)
                    return (nil, state.progress)
                }
                if let outcome { return continuation.resume(with: outcome) }
                if let progress { observer?(progress) }
                if Task.isCancelled { leave(number) } else { reconsider() }
            }
        } onCancel: {
            leave(number)
        }
    }

    /// Changes the progress, and tells the requests that wait.
    func report(_ change: (inout Progress) -> Void) {
        let (progress, waiters) = state.withLock { state in
            var progress = state.progress ?? Progress(stage: .fetching, fraction: 0)
            change(&progress)
            if state.outcome == nil { state.progress = progress }
            return (progress, state.waiters.values)
        }
        for waiter in waiters { waiter.observer?(progress) }
    }

    func replaceProgress(_ progress: Progress) { report { $0 = progress } }

    /// Call it whenever more is known of the download. With `.arrived`, its place is given back.
    func advance(to extent: Extent, holding place: Place? = nil) {
        let old = state.withLock { state in
            state.extent = extent
            if let place { state.place = place }
            return extent == .arrived ? state.place.take() : nil
        }
        old?.leave()
        reconsider()
    }

    func stop(because error: any Error = CancellationError()) { end(.failure(error)) }

    private func run(_ work: (Download) async throws -> ResolvedAudio) async {
        do { end(.success(try await work(self))) } catch { end(.failure(error)) }
    }

    private func leave(_ number: Int) {
        guard let waiter = state.withLock({ $0.waiters.removeValue(forKey: number) }) else {
            return
        }
        reconsider()
        waiter.continuation.resume(throwing: CancellationError())
    }

    /// Applies the rules of `Extent`, after any change of it or of the waiters.
    private func reconsider() {
        let (refused, isEndless) = state.withLock { state -> ([Waiter], Bool) in
            state.timer.take()?.cancel()
            guard state.outcome == nil else { return ([], false) }
            if state.extent == .endless {
                let refused = state.waiters.values.filter { !$0.takesEndless }
                state.waiters = state.waiters.filter(\.value.takesEndless)
                return (refused, state.waiters.isEmpty)
            }
            let patience = [Extent.queued: grace.queued, .unknown: grace.unknown][state.extent]
            if state.waiters.isEmpty, let patience {
                state.timer = Task {
                    if (try? await Task.sleep(for: patience)) != nil { self.stop() }
                }
            }
            return ([], false)
        }
        if isEndless { stop(because: FetchError.endless(url)) }
        for waiter in refused { waiter.continuation.resume(throwing: FetchError.endless(url)) }
        offerPlaceIfUnwatched()
    }

    /// `Place` may call back at once, so this runs outside the lock, and checks afterwards that no
    /// request has come or gone meanwhile.
    private func offerPlaceIfUnwatched() {
        var applied: Bool?
        while case (let place?, let isUnwatched) = state.withLock({ ($0.place, $0.waiters.isEmpty) }
        ),
            applied != isUnwatched
        {
            applied = isUnwatched
            if isUnwatched {
                place.offerToGiveWay(after: grace.beforeGivingWay) { [weak self] in
                    self?.stop(because: AdmissionError.busy(.fetching))
                }
            } else {
                place.withdrawOffer()
            }
        }
    }

    private func end(_ outcome: Outcome) {
        let ended: State? = state.withLock { state in
            guard state.outcome == nil else { return nil }
            defer { state = State(extent: state.extent, outcome: outcome) }
            return state
        }
        guard let ended else { return }
        ended.task?.cancel()
        ended.timer?.cancel()
        ended.place?.leave()
        didEnd(self, outcome)
        for waiter in ended.waiters.values { waiter.continuation.resume(with: outcome) }
    }
}
