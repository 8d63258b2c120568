import Synchronization
import WavecrestCrypto
import WavecrestSystem

/// Audio on its way to disk, hashed as it arrives. Dropping it removes its file.
package final class Spool: Sendable {
    private struct State: ~Copyable {
        var hash = SHA256()
        var checksum = Checksum()
        var size = 0
    }

    private let file: TemporaryFile
    private let state = Mutex(State())

    init(in directory: String) throws { file = try onDisk { try TemporaryFile(in: directory) } }

    package var size: Int { state.withLock { $0.size } }

    /// After a failure the spool is of no more use.
    package func append(_ bytes: UnsafeRawBufferPointer) throws {
        try onDisk { try file.descriptor.write(bytes) }
        state.withLock { state in
            state.hash.update(bytes)
            state.checksum.update(bytes)
            state.size += bytes.count
        }
    }

    package func append(_ bytes: [UInt8]) throws { try bytes.withUnsafeBytes { try append($0) } }

    package func finish() -> Upload {
        state.withLock { state in
            Upload(
                id: AudioID(digest: state.hash.finalize()), size: state.size,
                checksum: state.checksum.finalize(), temporary: file)
        }
    }
}

/// Audio that has arrived whole. Dropping it removes its file, unless the store took that.
package struct Upload: Sendable {
    package let id: AudioID
    package let size: Int
    let checksum: UInt64
    let temporary: TemporaryFile

    /// Its position is at the end, so read it by offset.
    package var file: FileDescriptor { temporary.descriptor }
}
