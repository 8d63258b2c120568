import Synchronization
import WavecrestSystem

/// Lets blocking code on another thread see that the task which waits for it was cancelled.
package final class Cancellation: Sendable {
    private let flag = Atomic(false)

    package func check() throws { if flag.load(ordering: .relaxed) { throw CancellationError() } }

    package static func run<Value: Sendable>(
        on pool: BlockingPool, _ body: @escaping @Sendable (Cancellation) throws -> Value
    ) async throws -> Value {
        let cancellation = Cancellation()
        return try await withTaskCancellationHandler {
            try await pool.run {
                try cancellation.check()
                return try body(cancellation)
            }
        } onCancel: {
            cancellation.flag.store(true, ordering: .relaxed)
        }
    }
}
