import Glibc
import WavecrestCSystem

/// An open file descriptor. It is closed when the last reference to it is released.
///
/// It is a class so that requests can share one. A file that the store has evicted stays readable
/// for as long as a request holds its descriptor.
package final class FileDescriptor: Sendable {
    package let raw: Int32

    package init(owning raw: Int32) { self.raw = raw }

    deinit { close(raw) }

    package static func open(
        _ path: String, flags: Int32 = O_RDONLY, mode: mode_t = 0o666
    ) throws(Errno) -> FileDescriptor {
        FileDescriptor(owning: try systemCall { Glibc.open(path.cPath, flags | O_CLOEXEC, mode) })
    }

    /// A nameless file on disk, which goes away with its descriptor.
    package static func temporary(in directory: String) throws(Errno) -> FileDescriptor {
        let path = "\(directory)/wavecrest-\(UInt64.random(in: 0...UInt64.max))"
        let file = try open(path, flags: O_RDWR | O_CREAT | O_EXCL, mode: 0o600)
        try Files.remove(path)
        return file
    }

    package static func inMemory(_ bytes: [UInt8]) throws(Errno) -> FileDescriptor {
        let file = FileDescriptor(owning: try systemCall { wavecrest_memory_file("wavecrest") })
        try file.write(bytes)
        return file
    }

    package static func pipe(
        capacity: Int = 65536
    ) throws(Errno) -> (reading: FileDescriptor, writing: FileDescriptor) {
        var ends: [Int32] = [0, 0]
        try systemCall { wavecrest_pipe(&ends, Int32(capacity)) }
        return (FileDescriptor(owning: ends[0]), FileDescriptor(owning: ends[1]))
    }

    /// A descriptor of our own for one that the process inherited, such as standard output.
    package static func duplicate(_ raw: Int32) throws(Errno) -> FileDescriptor {
        FileDescriptor(owning: try systemCall { fcntl(raw, F_DUPFD_CLOEXEC, 3) })
    }

    package func status() throws(Errno) -> stat {
        var status = stat()
        try systemCall { fstat(raw, &status) }
        return status
    }

    package func size() throws(Errno) -> Int { Int(try status().st_size) }

    /// Reads into `buffer` from `offset`, or else from the file's current position, and returns the
    /// number of bytes. That is less than the buffer's size only at the end of the file.
    package func read(
        into buffer: UnsafeMutableRawBufferPointer, at offset: Int? = nil
    ) throws(Errno) -> Int {
        var done = 0
        while done < buffer.count, let base = buffer.baseAddress {
            let count = try systemCall {
                guard let offset else { return Glibc.read(raw, base + done, buffer.count - done) }
                return pread(raw, base + done, buffer.count - done, offset + done)
            }
            if count == 0 { break }
            done += count
        }
        return done
    }

    package func read(upTo count: Int, at offset: Int? = nil) throws(Errno) -> [UInt8] {
        try [UInt8](unsafeUninitializedCapacity: count) { buffer, filled throws(Errno) in
            let wanted = UnsafeMutableRawBufferPointer(start: buffer.baseAddress, count: count)
            filled = try read(into: wanted, at: offset)
        }
    }

    /// Everything from the stream's position to its end.
    package func readToEnd() throws(Errno) -> [UInt8] {
        var bytes: [UInt8] = []
        while case let block = try read(upTo: 65536), !block.isEmpty { bytes += block }
        return bytes
    }

    /// Writes at `offset`, or else at the file's current position.
    package func write(_ bytes: UnsafeRawBufferPointer, at offset: Int? = nil) throws(Errno) {
        var done = 0
        while done < bytes.count, let base = bytes.baseAddress {
            done += try systemCall {
                guard let offset else { return Glibc.write(raw, base + done, bytes.count - done) }
                return pwrite(raw, base + done, bytes.count - done, offset + done)
            }
        }
    }

    package func write(_ bytes: [UInt8]) throws(Errno) {
        try bytes.withUnsafeBufferPointer { buffer throws(Errno) in
            try write(UnsafeRawBufferPointer(buffer))
        }
    }

    package func sync() throws(Errno) { try systemCall { fsync(raw) } }
}
