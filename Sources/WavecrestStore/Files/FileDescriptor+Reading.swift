import WavecrestSystem

extension FileDescriptor {
    /// Nil if there is no such file. Any other failure says nothing of the file, and is thrown.
    static func openIfPresent(_ path: String) throws(Errno) -> FileDescriptor? {
        do {
            return try open(path)
        } catch {
            if error == .notFound { return nil }
            throw error
        }
    }

    /// Passes the whole file through `body`, without moving its position.
    func forEachBlock(_ body: (UnsafeRawBufferPointer) throws -> Void) throws {
        let buffer = UnsafeMutableRawBufferPointer.allocate(byteCount: 1 << 18, alignment: 16)
        defer { buffer.deallocate() }
        var offset = 0
        while case let count = try read(into: buffer, at: offset), count > 0 {
            try body(UnsafeRawBufferPointer(rebasing: buffer[..<count]))
            offset += count
        }
    }
}
