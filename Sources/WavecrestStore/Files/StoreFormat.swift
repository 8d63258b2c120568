/// The parsers of all that is read from the disk or the bucket, behind one call for fuzzing.
package enum StoreFormat {
    /// How many of them take these bytes: as a sealed file, a link, a file's name or a change.
    @discardableResult
    package static func parsersAccepting(_ bytes: [UInt8]) -> Int {
        let text = String(decoding: bytes, as: UTF8.self)
        return [
            Envelope(opening: bytes, label: []) != nil,
            (try? URLLink(bytes: bytes)) != nil,
            Part.parse(name: text, size: bytes.count) != nil,
            Change(key: text) != nil,
        ].count { $0 }
    }
}
