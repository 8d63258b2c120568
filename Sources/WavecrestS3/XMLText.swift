import WavecrestCurl

/// Picks values out of S3's replies, whose elements of interest have no attributes and never nest.
struct XMLText: Sendable {
    private let tags: [(name: Substring, text: Substring)]

    init(_ bytes: [UInt8]) {
        tags = bytes.split(separator: UInt8(ascii: "<")).compactMap { piece in
            guard let end = piece.firstIndex(of: UInt8(ascii: ">")) else { return nil }
            return (
                Substring(decoding: piece[..<end].prefix { $0 > 0x20 }, as: UTF8.self),
                Substring(decoding: piece[(end + 1)...], as: UTF8.self)
            )
        }
    }

    /// The text that follows the first opening tag of this name.
    subscript(name: String) -> String? { all(name).first }

    /// The code of an error, such as `AccessDenied`, if it is fit for a message.
    var errorCode: String? {
        self["Code"].flatMap { $0.isAlphanumeric(or: ".") ? String($0.prefix(60)) : nil }
    }

    func all(_ name: String) -> [String] {
        tags.filter { $0.name == name }.map { Self.unescaped($0.text) }
    }

    private static func unescaped(_ text: Substring) -> String {
        let pieces = text.split(separator: "&", omittingEmptySubsequences: false)
        return pieces.dropFirst().reduce(into: String(pieces[0])) { result, piece in
            let entity = piece.prefix { $0 != ";" }
            if let scalar = scalar(of: entity) { result.unicodeScalars.append(scalar) }
            result += piece.dropFirst(entity.count + 1)
        }
    }

    private static func scalar(of entity: Substring) -> Unicode.Scalar? {
        if entity.hasPrefix("#x") {
            return UInt32(entity.dropFirst(2), radix: 16).flatMap { .init($0) }
        }
        if entity.hasPrefix("#") { return UInt32(entity.dropFirst()).flatMap { .init($0) } }
        return ["amp": "&", "lt": "<", "gt": ">", "quot": "\"", "apos": "'"][entity]
    }
}
