/// One of the files of an entry. Its name is `ID.TAG.KIND`, where the tag is a number whose meaning
/// depends on the kind.
///
/// The index is built from names, sizes and dates alone, so opening a store reads no file's
/// content.
struct EntryFile: Equatable {
    /// The cases are in the order in which files are deleted. The summary goes last, so an
    /// interrupted delete leaves a valid entry.
    enum Kind: String, CaseIterable {
        /// The tag is the pin's raw value.
        case pin
        /// The tag is the start of the key's hash.
        case link, derived
        /// The tag is the checksum.
        case source
        /// The tag is the source's size.
        case summary

        /// How many files of this kind an entry may have. Adding one more removes the oldest.
        var limit: Int { self == .link || self == .derived ? 32 : 1 }
    }

    static let blockSize = 4096

    let tag: UInt64
    private let blocks: UInt32
    let kind: Kind

    init(_ kind: Kind, tag: UInt64, size: Int) {
        self.kind = kind
        self.tag = tag
        blocks = UInt32(clamping: size / Self.blockSize + (size % Self.blockSize).signum())
    }

    init(_ pin: Pin) { self.init(.pin, tag: UInt64(pin.rawValue), size: 0) }

    /// The room that it takes on disk.
    var bytes: Int { Int(blocks) * Self.blockSize }

    func hasName(of other: EntryFile) -> Bool { kind == other.kind && tag == other.tag }

    func name(in id: AudioID) -> String { "\(id.hex).\(String(tag, radix: 16)).\(kind.rawValue)" }

    /// Nil for a name that the store would not have written.
    static func parse(name: String, size: Int) -> (id: AudioID, part: EntryFile)? {
        var name = name
        return name.withUTF8 { parse($0, size: size) }
    }

    private static func parse(_ name: UnsafeBufferPointer<UInt8>, size: Int) -> (
        AudioID, EntryFile
    )? {
        let dot = UInt8(ascii: ".")
        guard let lastDot = name.lastIndex(of: dot), (66...81).contains(lastDot), name[64] == dot,
            !name.contains(where: { $0 >= UInt8(ascii: "A") && $0 <= UInt8(ascii: "Z") }),
            let id = AudioID(digits: name[..<64]),
            let kind = Kind(rawValue: String(decoding: name[(lastDot + 1)...], as: UTF8.self)),
            name[65] != UInt8(ascii: "0") || lastDot == 66
        else { return nil }
        var tag: UInt64 = 0
        for digit in name[65..<lastDot] {
            guard let value = digit.hexValue else { return nil }
            tag = tag << 4 | UInt64(value)
        }
        return (id, EntryFile(kind, tag: tag, size: size))
    }
}
