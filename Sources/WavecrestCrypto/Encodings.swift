extension [UInt8] {
    /// Two lowercase digits a byte.
    package var hex: String {
        String(unsafeUninitializedCapacity: 2 * count) { text in
            for (index, byte) in enumerated() {
                text[2 * index] = hexDigits[Int(byte >> 4)]
                text[2 * index + 1] = hexDigits[Int(byte & 15)]
            }
            return 2 * count
        }
    }

    /// RFC 4648 section 4, padded.
    package var base64: String {
        sextets(in: base64Digits) + String(repeating: "=", count: (3 - count % 3) % 3)
    }

    /// RFC 4648 section 5, unpadded.
    package var base64URL: String { sextets(in: base64URLDigits) }

    private func sextets(in alphabet: [UInt8]) -> String {
        let digits = (0..<(count * 8 + 5) / 6).map { position in
            let (index, bit) = (position * 6).quotientAndRemainder(dividingBy: 8)
            let pair = Int(self[index]) << 8 | (index + 1 < count ? Int(self[index + 1]) : 0)
            return alphabet[pair >> (10 - bit) & 63]
        }
        return String(decoding: digits, as: UTF8.self)
    }
}

private let hexDigits = Array("0123456789abcdef".utf8)
private let alphanumerics = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
private let base64Digits = Array((alphanumerics + "+/").utf8)
private let base64URLDigits = Array((alphanumerics + "-_").utf8)
