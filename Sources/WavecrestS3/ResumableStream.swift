import Synchronization
import WavecrestCurl
import WavecrestStore

/// Passes each byte of an object to a sink exactly once, even if the download breaks off and is
/// resumed.
final class ResumableStream: Sendable {
    private struct State {
        var delivered = 0
        var isResuming = false
        var entityTag: String?
    }

    private let sink: ObjectStore.Sink
    private let state = Mutex(State())

    init(_ sink: @escaping ObjectStore.Sink) { self.sink = sink }

    var delivered: Int { state.withLock { $0.delivered } }

    /// The headers that ask for what is still missing.
    func beginAttempt() -> [String] {
        state.withLock { state in
            state.isResuming = state.delivered > 0
            return state.isResuming ? ["Range: bytes=\(state.delivered)-"] : []
        }
    }

    func receive(_ block: UnsafeRawBufferPointer, of reply: ReplyHead) throws {
        try state.withLock { state in
            let entityTag = reply.headers["etag"]
            if state.isResuming, reply.status != 206 || entityTag != state.entityTag {
                throw ObjectRefusal(
                    "An object in the bucket changed while it was being read. Try again.")
            }
            state.entityTag = entityTag
            state.delivered += block.count
        }
        try sink(block)
    }
}
