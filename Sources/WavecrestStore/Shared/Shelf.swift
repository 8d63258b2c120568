/// A prefix of the bucket. There are two so that a lifecycle rule can expire only the unpinned.
enum Shelf: String, CaseIterable {
    /// First, because an unpin fills the other shelf before it empties this one.
    case pinned = "v1/pinned/"
    case cache = "v1/cache/"

    func summary(_ id: AudioID) -> String { prefix(id) + "summary" }
    func source(_ id: AudioID) -> String { prefix(id) + "source" }
    func prefix(_ id: AudioID) -> String { "\(rawValue)\(id.hex)." }
}
