/// How full the store is. Bytes count whole disk blocks.
package struct StoreUsage: Equatable, Sendable {
    package let bytes: Int
    package let budget: Int?
    package let entries: Int
    package let pinnedBytes: Int
    /// How many sources and whole entries have been evicted since the store was opened.
    package let evictions: Int
    /// How many entries lack the source that their pin protects. With a bucket, it may be there.
    package var missingPinnedSources = 0
}
