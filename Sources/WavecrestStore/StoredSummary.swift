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
