import WavecrestStore
import WavecrestSystem

/// Where audio is kept: this replica's store, and the bucket that replicas share, if there is one.
struct Storage: Sendable {
    let store: Store
    let bucket: SharedTier?
    private let threads = BlockingPool(width: 8)

    init(_ configuration: Configuration, report: @escaping StoreEvent.Observer) throws {
        store = try Store(
            directory: configuration.storeDirectory, budget: configuration.storeBudget,
            report: report)
        bucket = configuration.bucket.map { SharedTier($0, report: report) }
    }

    /// Whether the source is pinned, and has been lost. With a bucket, it is fetched from there.
    func hasLostSource(_ entry: Entry?) -> Bool {
        bucket == nil && entry?.pin == .source && entry?.hasSource == false
    }

    /// Runs work that waits for the disk on a thread that is set aside for that.
    func onDisk<Value: Sendable>(_ work: @escaping @Sendable (Store) throws -> Value) async throws
        -> Value
    {
        try await threads.run { [store] in try work(store) }
    }
}
