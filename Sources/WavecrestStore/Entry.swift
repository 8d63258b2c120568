/// What the store knows of some audio without reading a file.
package struct Entry: Equatable, Sendable {
    package let hasSource: Bool
    package let pin: Pin?
    /// The size of the original file in bytes. It is known even after the source has been evicted.
    package let sourceSize: Int
}
