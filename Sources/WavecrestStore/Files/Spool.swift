import Synchronization
import WavecrestCrypto
import WavecrestSystem

/// A temporary file that receives audio and hashes it on the way. The file is removed when the
/// spool is released, unless `finish` has handed it on.
package final class Spool: Sendable {
    private struct State: ~Copyable {
        var hash = SHA256()
        var checksum = Checksum()
        var size = 0
        var isFinished = false
    }

    private let store: Store
    private let file: TemporaryFile
    private let state = Mutex(State())

    init(in store: Store) throws {
        self.store = store
        file = try store.findingSpace(for: 0) { try TemporaryFile(in: store.directory.temporary) }
    }

    /// The open file, for reading by offset while it grows.
    package var descriptor: FileDescriptor { file.descriptor }
    /// The bytes that have been appended.
    package var size: Int { state.withLock { $0.size } }

    /// Writes the next bytes. If this throws, discard the spool: its file and its hash no longer
    /// agree.
    package func append(_ bytes: UnsafeRawBufferPointer) throws {
        try store.findingSpace(for: bytes.count) { try file.descriptor.write(bytes, at: size) }
        state.withLock { state in
            state.hash.update(bytes)
            state.checksum.update(bytes)
            state.size += bytes.count
        }
    }

    package func append(_ bytes: [UInt8]) throws { try bytes.withUnsafeBytes { try append($0) } }

    /// Writes bytes ahead of their turn, so that a decoder can read them early. They count only once
    /// they are appended.
    package func write(_ bytes: UnsafeRawBufferPointer, aheadAt offset: Int) throws {
        try state.withLock { state in
            let early = UnsafeRawBufferPointer(
                rebasing: bytes.dropFirst(max(state.size - offset, 0)))
            if !state.isFinished { try file.descriptor.write(early, at: max(offset, state.size)) }
        }
    }

    package func finish() -> SpooledFile {
        state.withLock { state in
            state.isFinished = true
            return SpooledFile(
                id: AudioID(digest: state.hash.finalize()), size: state.size,
                checksum: state.checksum.finalize(), temporary: file)
        }
    }
}

/// Audio that has arrived whole, with its id. Its file is removed when this value is released,
/// unless it was added to the store.
package struct SpooledFile: Sendable {
    package let id: AudioID
    package let size: Int
    let checksum: UInt64
    let temporary: TemporaryFile

    /// The open file. Requests share it, so read it by offset.
    package var file: FileDescriptor { temporary.descriptor }
}
