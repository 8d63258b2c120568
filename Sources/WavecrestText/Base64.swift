extension [UInt8] {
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

    /// Decodes RFC 4648 section 4. Padding, line breaks and other stray bytes are skipped.
    ///
    /// It is not an initialiser, which a bare `Array.init` elsewhere could then resolve to.
    package static func decodingBase64(_ text: some Sequence<UInt8>) -> [UInt8] {
        var sextets = [Int?](repeating: nil, count: 256)
        for (value, digit) in base64Digits.enumerated() { sextets[Int(digit)] = value }
        var bytes: [UInt8] = []
        var pending = 0
        var pendingBits = 0
        for digit in text {
            guard let sextet = sextets[Int(digit)] else { continue }
            pending = (pending << 6 | sextet) & 0xFFFF
            pendingBits += 6
            guard pendingBits >= 8 else { continue }
            pendingBits -= 8
            bytes.append(UInt8(truncatingIfNeeded: pending >> pendingBits))
        }
        return bytes
    }
}

private let alphanumerics = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
private let base64Digits = Array((alphanumerics + "+/").utf8)
private let base64URLDigits = Array((alphanumerics + "-_").utf8)
