/// The parsers of all that is read from the disk or the bucket, behind one call for fuzzing.
package enum StoreFormat {
    /// How many of them take these bytes: as a sealed file, a link, a file's name or a change.
    @discardableResult
    package static func parsersAccepting(_ bytes: [UInt8]) -> Int {
        [
            Envelope(opening: bytes, label: []) != nil,
            (try? URLLink(bytes: bytes)) != nil,
            bytes.withUnsafeBufferPointer { Part.parse(name: $0, size: bytes.count) } != nil,
            Change(key: String(decoding: bytes, as: UTF8.self)) != nil,
        ].count { $0 }
    }
}
