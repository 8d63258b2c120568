import Glibc
import Synchronization
import WavecrestSystem

/// A file that a job reads. Each read names its offset, since other threads share the descriptor.
final class InputFile: Sendable {
    let size: Int
    private let descriptor: FileDescriptor
    private let failed = Atomic(false)

    init(_ descriptor: FileDescriptor, size: Int) {
        self.descriptor = descriptor
        self.size = size
    }

    /// Throws if any read has failed. Call it after decoding, which goes on past a failed read.
    func checkReads() throws(DecodeError) {
        if failed.load(ordering: .relaxed) { throw .unreadable }
    }

    /// Fills `buffer`, which must not reach past `size`.
    func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) {
        guard (try? descriptor.read(into: buffer, at: offset)) != buffer.count else { return }
        failed.store(true, ordering: .relaxed)
        buffer.initializeMemory(as: UInt8.self, repeating: 0)
    }

    /// For a pipe: waits for some bytes, and returns their number. Zero at its end.
    func readNext(into buffer: UnsafeMutableRawBufferPointer) -> Int {
        (try? systemCall { Glibc.read(descriptor.raw, buffer.baseAddress, buffer.count) }) ?? 0
    }

    /// Fewer than `count` where the file ends.
    func bytes(at offset: Int, count: Int) -> [UInt8] {
        let count = max(0, min(count, size - offset))
        return [UInt8](unsafeUninitializedCapacity: count) { buffer, filled in
            read(into: .init(start: buffer.baseAddress, count: count), at: offset)
            filled = count
        }
    }
}
