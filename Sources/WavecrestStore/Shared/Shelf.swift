/// A prefix of the bucket. There are two so that a lifecycle rule can expire only the unpinned.
enum Shelf: String, CaseIterable {
    /// First, because an unpin fills the other shelf before it empties this one.
    case pinned = "v1/pinned/"
    case cache = "v1/cache/"

    func summary(_ id: AudioID) -> String { prefix(id) + "summary" }
    func source(_ id: AudioID) -> String { prefix(id) + "source" }
    func prefix(_ id: AudioID) -> String { "\(rawValue)\(id.hex)." }
}

/// Which objects of some audio the bucket has.
struct Holdings {
    let id: AudioID
    private(set) var keys: [String] = []

    init(of id: AudioID, in bucket: any ObjectStore) async throws {
        self.id = id
        for shelf in Shelf.allCases { keys += try await bucket.list(shelf.prefix(id), after: nil) }
    }

    var hasSummary: Bool { Shelf.allCases.contains { keys.contains($0.summary(id)) } }
    var hasSource: Bool { Shelf.allCases.contains { keys.contains($0.source(id)) } }

    /// Where the objects lie is the pin, so the two cannot disagree.
    var pin: Pin? {
        guard keys.contains(Shelf.pinned.summary(id)) else { return nil }
        return keys.contains(Shelf.pinned.source(id)) ? .source : .summary
    }
}
