import Glibc

/// Operations on paths.
package enum Files {
    package static func status(_ path: String) -> stat? {
        var status = stat()
        return stat(path.cPath, &status) == 0 ? status : nil
    }

    package static func read(_ path: String) throws(Errno) -> [UInt8] {
        try FileDescriptor.open(path).readToEnd()
    }

    package static func write(_ bytes: [UInt8], to path: String) throws(Errno) {
        try FileDescriptor.open(path, flags: O_WRONLY | O_CREAT | O_TRUNC).write(bytes)
    }

    package static func rename(_ path: String, to newPath: String) throws(Errno) {
        try systemCall { Glibc.rename(path.cPath, newPath.cPath) }
    }

    /// Removes a file or an empty directory. One that is not there is no error.
    package static func remove(_ path: String) throws(Errno) {
        do {
            try systemCall { Glibc.remove(path.cPath) }
        } catch {
            if error != .notFound { throw error }
        }
    }

    /// Creates a directory and those above it.
    package static func createDirectory(_ path: String, mode: mode_t = 0o777) throws(Errno) {
        guard status(path) == nil else { return }
        if let slash = path.dropLast().lastIndex(of: "/"), slash != path.startIndex {
            try createDirectory(String(path[..<slash]), mode: mode)
        }
        do {
            try systemCall { mkdir(path.cPath, mode) }
        } catch {
            if error != .exists { throw error }
        }
    }

    /// The names in a directory, in no order.
    package static func list(_ path: String) throws(Errno) -> [String] {
        guard let directory = opendir(path.cPath) else { throw Errno(errno) }
        defer { closedir(directory) }
        var names: [String] = []
        while let entry = readdir(directory), let field = entry.pointer(to: \.d_name) {
            let text = UnsafeRawPointer(field).assumingMemoryBound(to: CChar.self)
            let name = String(fileName: text)
            if name != "." && name != ".." { names.append(name) }
        }
        return names
    }
}

extension stat {
    package var isDirectory: Bool { st_mode & S_IFMT == S_IFDIR }
    package var isRegularFile: Bool { st_mode & S_IFMT == S_IFREG }
}
