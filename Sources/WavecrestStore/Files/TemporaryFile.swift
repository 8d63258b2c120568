import Glibc
import Synchronization
import WavecrestSystem

/// A file that is being written. It is removed when the last reference is released, unless it was
/// moved to its final name.
final class TemporaryFile: Sendable {
    let descriptor: FileDescriptor
    private let path: String
    private let moved = Atomic(false)

    init(in directory: String) throws(Errno) {
        let path = "\(directory)/\(UInt64.random(in: 0...UInt64.max)).partial"
        descriptor = try FileDescriptor.open(path, flags: O_RDWR | O_CREAT | O_EXCL)
        self.path = path
    }

    deinit { if !isMoved { try? Files.remove(path) } }

    var isMoved: Bool { moved.load(ordering: .acquiring) }

    func move(to destination: String) throws(Errno) {
        try Files.rename(path, to: destination)
        moved.store(true, ordering: .releasing)
    }
}
