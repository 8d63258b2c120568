/// The lengths of the frames, boxes or packets that make up the formats that ffmpeg decodes.
extension FileFormat {
    /// How many bytes `unitLength` needs.
    static let unitHeaderSize = 28

    /// The length of the unit that `head` begins, if it is one of this format's and says.
    func unitLength(_ head: [UInt8]) -> Int? {
        let word = head.number(at: 0, width: 4)
        func little(at offset: Int, width: Int) -> Int {
            head.number(at: offset, width: width, bigEndian: false)
        }
        let length: Int? =
            switch self {
            case .m4a, .mp4:
                head.dropFirst(4).prefix(4).allSatisfy(\.isPrintable)
                    ? (word == 1 ? head.number(at: 8, width: 8) : word) : nil
            case .aac:
                word >> 16 & 0xFFF6 == 0xFFF0 ? head.number(at: 3, width: 3) >> 5 & 0x1FFF : nil
            case .latm: word >> 21 == 0x2B7 ? (word >> 8 & 0x1FFF) + 3 : nil
            case .ac3, .eac3: word >> 16 == 0x0B77 ? Self.dolbyLength(head) : nil
            case .dts: word == 0x7FFE_8001 ? (head.number(at: 5, width: 3) >> 4 & 0x3FFF) + 1 : nil
            case .wavpack: head.has("wvpk") ? 8 + little(at: 4, width: 4) : nil
            case .flv:
                head.has("FLV")
                    ? 13 : [8, 9, 18].contains(word >> 24) ? 15 + word & 0xFF_FFFF : nil
            case .avi: head.has("RIFF") ? 8 + little(at: 4, width: 4) : nil
            case .wma: head.has("&\u{B2}u", at: 1) ? little(at: 16, width: 8) : nil
            case .voc:
                head.has("Creative")
                    ? 26 : (1...9).contains(word >> 24) ? 4 + little(at: 1, width: 3) : nil
            case .dsf:
                ["DSD ", "fmt ", "data"].contains { head.has($0) } ? little(at: 4, width: 8) : nil
            case .mxf: word == 0x060E_2B34 ? Self.keyedValueLength(head) : nil
            default: nil
            }
        // Writers to pipes leave zero or all ones.
        return length.flatMap { $0 > 4 && !(0xFFFF_FFFF...0x1_0000_0007).contains($0) ? $0 : nil }
    }

    /// A key of 16 bytes, a length in BER, and the value (SMPTE ST 336).
    private static func keyedValueLength(_ head: [UInt8]) -> Int {
        let first = head.number(at: 16)
        guard first >= 0x80 else { return 17 + first }
        return 17 + first & 0x7F + head.number(at: 17, width: first & 0x7F)
    }

    /// ATSC A/52, 5.4.1.4 and E.2.3.1.3.
    private static func dolbyLength(_ head: [UInt8]) -> Int? {
        if isEnhancedAC3(head) { return 2 * (head.number(at: 2, width: 2) & 0x7FF + 1) }
        let kilobits = [
            32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384, 448, 512, 576, 640,
        ]
        let (rateCode, sizeCode) = (head.number(at: 4) >> 6, head.number(at: 4) & 63)
        guard rateCode < 3, let rate = kilobits.dropFirst(sizeCode / 2).first else { return nil }
        return 2 * [2 * rate, rate * 320 / 147 + sizeCode % 2, 3 * rate][rateCode]
    }

    static func isEnhancedAC3(_ head: [UInt8]) -> Bool { head.number(at: 5) >> 3 > 10 }
}
