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
