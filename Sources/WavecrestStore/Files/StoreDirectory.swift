import Glibc
import WavecrestSystem

/// The paths of the store's files, and the lock that keeps a second process out of the directory.
final class StoreDirectory: Sendable {
    let root: String
    private let lock: FileDescriptor

    var temporary: String { "\(root)/tmp" }
    var audio: String { "\(root)/audio" }

    init(_ path: String) throws {
        root = "\(path)/v1"
        try Files.createDirectory(root, mode: 0o700)
        lock = try Self.lock("\(root)/lock", of: path)
        try Files.createDirectory(audio)
        try Files.createDirectory(temporary)
        for name in try Files.list(temporary) { try Files.remove("\(temporary)/\(name)") }
    }

    // Unlock explicitly. Closing would not release the lock while a child process that is just
    // starting still holds a copy of the descriptor.
    deinit { flock(lock.raw, LOCK_UN) }

    /// Takes the lock with `flock`. The kernel releases it however the process ends, so a crash
    /// leaves no stale lock.
    private static func lock(_ path: String, of store: String) throws -> FileDescriptor {
        let file = try FileDescriptor.open(path, flags: O_RDWR | O_CREAT)
        do {
            try systemCall { flock(file.raw, LOCK_EX | LOCK_NB) }
        } catch {
            guard error == .wouldBlock else { throw error }
            let holder = Int(String(decoding: try file.read(upTo: 16), as: UTF8.self))
            throw StoreError.inUse(
                "The store \(store) is in use by another server"
                    + (holder.map { " (process \($0))" } ?? "")
                    + ". Stop that one, or give this one its own WAVECREST_STORE_DIR.")
        }
        // The process id is written only for the message above. Ignore a failure, so that a full
        // disk does not stop the server from starting.
        ftruncate(file.raw, 0)
        try? file.write(Array(String(getpid()).utf8))
        return file
    }

    func path(of part: EntryFile, in id: AudioID) -> String {
        "\(shard(of: id))/\(part.name(in: id))"
    }

    private func shard(of id: AudioID) -> String { "\(audio)/\(id.hex.prefix(2))" }

    func stage(_ pieces: [UInt8]...) throws -> TemporaryFile {
        let file = try TemporaryFile(in: temporary)
        for piece in pieces { try file.descriptor.write(piece) }
        return file
    }

    func place(_ file: TemporaryFile, as part: EntryFile, in id: AudioID) throws {
        try Files.createDirectory(shard(of: id))
        try file.move(to: path(of: part, in: id))
    }

    /// Syncs the directories of an entry, so that the files created or removed in them stay so
    /// after a power failure.
    func syncNames(of id: AudioID) throws {
        for path in [shard(of: id), audio, root] { try FileDescriptor.open(path).sync() }
    }
}
