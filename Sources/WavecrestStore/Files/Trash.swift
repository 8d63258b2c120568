import Synchronization
import WavecrestSystem

/// Files that have been evicted from the index, and are still to be unlinked.
///
/// Unlinking thousands of files takes seconds, so it is done outside the store's lock. The same
/// audio may be stored again meanwhile, under the same names. So whoever places a file first calls
/// `empty` for its id.
final class Trash: Sendable {
    private final class Bin: Sendable {
        /// Held while this bin's files are unlinked.
        let paths = Mutex<[AudioID: [String]]>([:])
    }

    /// There are many, so that an unlink seldom holds up other audio.
    private let bins = (0..<64).map { _ in Bin() }

    func add(_ paths: [String], of id: AudioID) {
        bin(of: id).paths.withLock { $0[id, default: []] += paths }
    }

    /// When this returns, no file of this id is waiting to be unlinked, or being unlinked.
    func empty(_ id: AudioID) throws {
        try bin(of: id).paths.withLock {
            for path in $0.removeValue(forKey: id) ?? [] { try Files.remove(path) }
        }
    }

    private func bin(of id: AudioID) -> Bin { bins[id.hashValue & (bins.count - 1)] }
}
