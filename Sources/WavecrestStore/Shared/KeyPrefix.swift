/// The start of an object's key. Pinned and unpinned audio have different prefixes, so that a
/// lifecycle rule can expire only the unpinned.
enum KeyPrefix: String, CaseIterable {
    /// Readers look here first. An unpin copies an object to `cache` before it deletes it here, so
    /// looking in this order never misses it.
    case pinned = "v1/pinned/"
    case cache = "v1/cache/"

    func summary(_ id: AudioID) -> String { keyStart(id) + "summary" }
    func source(_ id: AudioID) -> String { keyStart(id) + "source" }
    func keyStart(_ id: AudioID) -> String { "\(rawValue)\(id.hex)." }
}
