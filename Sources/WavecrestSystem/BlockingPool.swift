import Dispatch
import Synchronization

/// Runs blocking calls a few at a time, away from the threads that Swift's tasks share.
package final class BlockingPool: Sendable {
    private typealias Work = @Sendable () -> Void

    private struct State {
        var running = 0
        var waiting: ArraySlice<Work> = []
    }

    private let width: Int
    private let state = Mutex(State())

    package init(width: Int) { self.width = width }

    package func run<Value: Sendable, Failure: Error>(
        _ body: @escaping @Sendable () throws(Failure) -> Value
    ) async throws(Failure) -> Value {
        let result: Result<Value, Failure> = await withCheckedContinuation { continuation in
            submit { continuation.resume(returning: Result(catching: body)) }
        }
        return try result.get()
    }

    private func submit(_ work: @escaping Work) {
        let needsThread = state.withLock { state in
            state.waiting.append(work)
            guard state.running < width else { return false }
            state.running += 1
            return true
        }
        // A new serial queue is given a thread at once, whereas work on a global queue waits until
        // a core is idle.
        if needsThread { DispatchQueue(label: "wavecrest.blocking").async { self.drain() } }
    }

    private func drain() {
        while let work = next() { work() }
    }

    private func next() -> Work? {
        state.withLock { state in
            guard let work = state.waiting.first else {
                state.running -= 1
                return nil
            }
            // `removeFirst` on a slice keeps the element in its storage. Overwrite the closure
            // first, or a file that it captured would stay open.
            state.waiting[state.waiting.startIndex] = {}
            state.waiting.removeFirst()
            return work
        }
    }
}
