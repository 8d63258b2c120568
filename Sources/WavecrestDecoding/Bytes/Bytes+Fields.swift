import WavecrestSystem

/// Reads the fields of headers. None of these traps, even on a field that lies past the end.
extension [UInt8] {
    /// Each character of `text` stands for one byte, from U+00 to U+FF.
    init(latin1 text: String) { self = text.unicodeScalars.map { UInt8($0.value) } }

    func has(_ text: String, at offset: Int = 0) -> Bool {
        var index = offset
        for scalar in text.unicodeScalars {
            guard index >= 0, index < count, self[index] == scalar.value else { return false }
            index += 1
        }
        return true
    }

    func find(_ text: String, from offset: Int = 0) -> Int? {
        dropFirst(offset).firstIndex(ofMark: [UInt8](latin1: text))
    }

    /// An unsigned number, or 0 past the end. It is capped at 2^60, so that sums cannot overflow.
    func number(at offset: Int, width: Int = 1, bigEndian: Bool = true) -> Int {
        guard offset >= 0, offset + width <= count else { return 0 }
        var value: UInt64 = 0
        var index = 0
        while index < width {
            value = value << 8 | UInt64(self[offset + (bigEndian ? index : width - 1 - index)])
            index += 1
        }
        return Int(Swift.min(value, 1 << 60))
    }

    /// A size in an ID3 tag: four bytes with seven bits in each.
    func syncsafeNumber(at offset: Int) -> Int {
        (offset..<offset + 4).reduce(0) { $0 << 7 | number(at: $1) & 0x7F }
    }

    /// The number in text that follows the first `label`, such as the 44100 of "r:44100Hz".
    func decimal(after label: String) -> Double? {
        guard let start = find(label) else { return nil }
        let digits = dropFirst(start + label.count).prefix(18).prefix {
            "-.0123456789".utf8.contains($0)
        }
        return Double(String(decoding: digits, as: UTF8.self))
    }

    init(number: Int, width: Int, bigEndian: Bool = true) {
        self = (0..<width).map {
            UInt8(truncatingIfNeeded: number >> (8 * (bigEndian ? width - 1 - $0 : $0)))
        }
    }

    /// Whether these bytes could be the start of a text in UTF-8.
    var isText: Bool {
        !isEmpty && allSatisfy { $0 >= 0x20 || (9...13).contains($0) }
            && String(decoding: self, as: UTF8.self).unicodeScalars.dropLast()
                .allSatisfy { $0 != "\u{FFFD}" }
    }
}

extension UInt8 {
    var isPrintable: Bool { self >= 0x20 && self < 0x7F }
}
