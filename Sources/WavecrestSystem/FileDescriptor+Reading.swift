extension FileDescriptor {
    /// Opens a file for reading, or returns nil if it does not exist. Other failures, such as
    /// running out of descriptors, are thrown: they do not mean that the file is gone.
    package static func openIfPresent(_ path: String) throws(Errno) -> FileDescriptor? {
        do {
            return try open(path)
        } catch {
            if error == .notFound { return nil }
            throw error
        }
    }

    /// Passes the whole file through `body`, without moving its position.
    package func forEachBlock(_ body: (UnsafeRawBufferPointer) throws -> Void) throws {
        let buffer = UnsafeMutableRawBufferPointer.allocate(byteCount: 1 << 18, alignment: 16)
        defer { buffer.deallocate() }
        var offset = 0
        while case let count = try read(into: buffer, at: offset), count > 0 {
            try body(UnsafeRawBufferPointer(rebasing: buffer[..<count]))
            offset += count
        }
    }
}
