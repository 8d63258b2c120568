extension String {
    /// The text of a file or a request body that a user made.
    ///
    /// This is "decode" of the WHATWG Encoding Standard, which browsers use: the text is UTF-8,
    /// unless a byte-order mark names UTF-16, as in the files that Windows PowerShell writes. Nothing
    /// is guessed from the content. The mark is dropped, and a malformed sequence becomes U+FFFD.
    package init(decodingFile bytes: [UInt8]) {
        func utf16(_ order: (UInt16) -> UInt16) -> String {
            bytes.dropFirst(2).withUnsafeBytes { units in
                String(decoding: units.bindMemory(to: UInt16.self).map(order), as: UTF16.self)
            }
        }
        self =
            switch bytes.prefix(2) {
            case [0xFF, 0xFE]: utf16(UInt16.init(littleEndian:))
            case [0xFE, 0xFF]: utf16(UInt16.init(bigEndian:))
            default: String(decoding: bytes.trimmingPrefix("\u{FEFF}".utf8), as: UTF8.self)
            }
    }
}
