/// Which objects the object store has for one id.
struct StoredObjects {
    let id: AudioID
    private(set) var keys: [String] = []

    init(of id: AudioID, in objects: any ObjectStore) async throws {
        self.id = id
        for prefix in KeyPrefix.allCases {
            keys += try await objects.list(prefix.keyStart(id), after: nil)
        }
    }

    var hasSummary: Bool { KeyPrefix.allCases.contains { keys.contains($0.summary(id)) } }
    var hasSource: Bool { KeyPrefix.allCases.contains { keys.contains($0.source(id)) } }

    /// Audio is pinned if its objects are under the pinned prefix. There is no separate flag that
    /// could disagree.
    var pin: Pin? {
        guard keys.contains(KeyPrefix.pinned.summary(id)) else { return nil }
        return keys.contains(KeyPrefix.pinned.source(id)) ? .source : .summary
    }
}
