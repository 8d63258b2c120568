/// Something that the operator should know: data was lost, or the store or the bucket does not work.
package enum StoreEvent: Equatable, Sendable {
    /// A file failed its check or had gone, and was dropped. `file` is its kind, such as `source`.
    case damaged(AudioID, file: String, isPinned: Bool)
    /// The disk was full. `freed` is the bytes that were evicted, and 0 if nothing could be.
    case diskFull(freed: Int)
    /// An object in the bucket failed its check.
    case damagedInBucket(key: String)
    case bucketFailed(reason: String)
    /// An upload will never be sent to the bucket, since too many wait for it already, or since it
    /// was evicted first.
    case notShared(AudioID)

    package typealias Observer = @Sendable (StoreEvent) -> Void
}
