/// How the setting `MEMORY` is shared out.
struct MemoryPlan {
    /// The server at rest, an idle worker, the store's index and the buffers of connections.
    private static let fixed = 64_000_000

    /// For replies that wait for their clients to read them.
    let unsent: Int
    /// For work, and for the caches while work does not need it.
    let work: Int

    init(bound: Int) {
        unsent = bound / 10
        work = max(bound - unsent - Self.fixed, 0)
    }
}
