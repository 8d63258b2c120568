import Synchronization
import WavecrestSystem

/// Carries a task's cancellation to the thread that works for it.
final class Cancellation: Sendable {
    private let flag = Atomic(false)

    func check() throws { if flag.load(ordering: .relaxed) { throw CancellationError() } }

    static func run<Value: Sendable>(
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
