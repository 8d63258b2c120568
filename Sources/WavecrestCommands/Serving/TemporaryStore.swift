import Glibc
import WavecrestSystem

/// A folder that stands in for the default store where that cannot be made, as in a read-only home.
struct TemporaryStore {
    let path: String

    /// Nil if `store` is there or can be made, or if no temporary folder can be made either.
    init?(inPlaceOf store: String, environment: Environment) {
        guard (try? Files.createDirectory(store, mode: 0o700)) == nil else { return nil }
        var template = Array("\(environment.temporaryDirectory)/wavecrest.XXXXXX".utf8CString)
        let made = template.withUnsafeMutableBufferPointer { buffer in
            buffer.baseAddress.flatMap { mkdtemp($0) }.map { String(cString: $0) }
        }
        guard let made else { return nil }
        path = made
    }

    func remove() { Self.remove(path) }

    private static func remove(_ path: String) {
        // A link is removed here too, and so is never followed.
        guard (try? Files.remove(path)) == nil else { return }
        for name in (try? Files.list(path)) ?? [] { remove("\(path)/\(name)") }
        try? Files.remove(path)
    }
}
