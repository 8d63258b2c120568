/// What is exempt from eviction. A pinned source holds its summary too, so it is the greater.
package enum Pin: UInt8, Comparable, Sendable {
    case summary = 1
    case source = 2

    package static func < (left: Pin, right: Pin) -> Bool { left.rawValue < right.rawValue }
}

/// What the store knows of some audio without reading a file.
package struct Entry: Equatable, Sendable {
    package let hasSource: Bool
    package let pin: Pin?
    /// Known also when the source is gone.
    package let sourceSize: Int
}

/// How full the store is. Bytes count whole disk blocks.
package struct StoreUsage: Equatable, Sendable {
    package let bytes: Int
    package let budget: Int?
    package let entries: Int
    package let pinnedBytes: Int
    /// Sources and entries that made way for others since the store was opened.
    package let evictions: Int
}

/// A summary, as bytes that the store does not interpret.
package struct StoredSummary: Equatable, Sendable {
    /// The revision of the decoder that made it.
    package var revision: Int
    package var sourceSize: Int
    package var bytes: [UInt8]

    package init(revision: Int, sourceSize: Int, bytes: [UInt8]) {
        self.revision = revision
        self.sourceSize = sourceSize
        self.bytes = bytes
    }
}
