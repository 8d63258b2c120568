/// The lengths of the *units* that make up the formats that FFmpeg decodes: their frames, boxes,
/// packets or elements.
extension FileFormat {
    /// How many bytes `unitLength` needs.
    static let unitHeaderSize = 28

    /// The length of the unit that `head` begins. Nil if it is not one of this format's, or does
    /// not state its length.
    func unitLength(_ head: [UInt8]) -> Int? {
        let word = head.number(at: 0, width: 4)
        func little(at offset: Int, width: Int) -> Int {
            head.number(at: offset, width: width, bigEndian: false)
        }
        switch self {
        case .webm, .matroska: return Self.matroskaLength(head)
        case .musepack: return Self.musepackLength(head)
        case .mpegps: return Self.programStreamLength(head)
        case .voc where head.first == 0: return 1
        default: break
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
            case .wma:
                // A data object of 50 bytes holds only its own header: its size was never set.
                Self.asfObjects.contains(word) && little(at: 16, width: 8) != 50
                    ? little(at: 16, width: 8) : nil
            case .voc:
                head.has("Creative")
                    ? 26 : (1...9).contains(word >> 24) ? 4 + little(at: 1, width: 3) : nil
            case .dsf:
                ["DSD ", "fmt ", "data"].contains { head.has($0) } ? little(at: 4, width: 8) : nil
            case .mxf: word == 0x060E_2B34 ? Self.keyedValueLength(head) : nil
            case .realmedia: Self.realMediaLength(head)
            default: nil
            }
        // Writers to pipes leave zero or all ones.
        return length.flatMap { $0 > 4 && !(0xFFFF_FFFF...0x1_0000_0007).contains($0) ? $0 : nil }
    }

    /// The first four bytes of the identifiers of ASF's header, data and four kinds of index.
    private static let asfObjects = [
        0x3026_B275, 0x3626_B275, 0x9008_0033, 0xD329_E2D6, 0xF803_B1FE, 0xD03F_B73C,
    ]

    /// A key of 16 bytes, a length in BER, and the value (SMPTE ST 336).
    private static func keyedValueLength(_ head: [UInt8]) -> Int {
        let first = head.number(at: 16)
        guard first >= 0x80 else { return 17 + first }
        return 17 + first & 0x7F + head.number(at: 17, width: first & 0x7F)
    }

    /// An identifier and a size, each as long as its first byte's leading zeros say (RFC 8794). An
    /// element of unknown size counts as its header alone, so that a walk goes on inside it.
    private static func matroskaLength(_ head: [UInt8]) -> Int? {
        let idWidth = UInt8(head.number(at: 0)).leadingZeroBitCount + 1
        let sizeWidth = UInt8(head.number(at: idWidth)).leadingZeroBitCount + 1
        guard matroskaElements.contains(head.number(at: 0, width: idWidth)) else { return nil }
        guard idWidth + sizeWidth <= head.count else { return head.count + 1 }
        guard sizeWidth <= 8 else { return nil }
        let unknown = 1 << (7 * sizeWidth) - 1
        let size = head.number(at: idWidth, width: sizeWidth) & unknown
        return idWidth + sizeWidth + (size == unknown ? 0 : size)
    }

    /// The header, the segment, and all that may lie directly in a segment or a cluster.
    private static let matroskaElements: Set = [
        0x1A45_DFA3, 0x1853_8067, 0x114D_9B74, 0x1549_A966, 0x1654_AE6B, 0x1F43_B675, 0x1C53_BB6B,
        0x1941_A469, 0x1043_A770, 0x1254_C367, 0xE7, 0xA7, 0xAB, 0xA3, 0xA0, 0xEC, 0xBF,
    ]

    /// Two capital letters, then the whole packet's size in seven bits to a byte.
    private static func musepackLength(_ head: [UInt8]) -> Int? {
        if head.has("MPCK") { return 4 }
        guard head.prefix(2).allSatisfy({ (65...90).contains($0) }),
            let last = head.dropFirst(2).prefix(8).firstIndex(where: { $0 < 0x80 })
        else { return nil }
        let size = head[2...last].reduce(0) { $0 << 7 | Int($1 & 0x7F) }
        return size > last ? size : nil
    }

    /// An end code, a pack header of MPEG-2 or MPEG-1, or a packet (ISO/IEC 13818-1, 2.5.3).
    private static func programStreamLength(_ head: [UInt8]) -> Int? {
        // Video CDs pad their sound sectors with zeros.
        guard head.has("\0\0\u{1}") else { return head.has("\0\0\0") ? 1 : nil }
        return switch head.number(at: 3) {
        case ..<0xB9: nil
        case 0xB9: 4
        case 0xBA: head.number(at: 4) >> 6 == 1 ? 14 + head.number(at: 13) & 7 : 12
        default: 6 + head.number(at: 4, width: 2)
        }
    }

    /// A chunk has a name and a size. Writers get the size of DATA wrong, so the walk goes inside it,
    /// where a packet has a version of 0 or 1 and a size. Eight zeros may follow the last packet.
    private static func realMediaLength(_ head: [UInt8]) -> Int? {
        if head.has("DATA") { return 18 }
        if head.has("\0\0\0\0\0\0\0\0") { return 8 }
        if head.number(at: 0, width: 2) <= 1 { return head.number(at: 2, width: 2) }
        return [".RMF", "PROP", "CONT", "MDPR", "INDX"].contains { head.has($0) }
            ? head.number(at: 4, width: 4) : nil
    }

    /// ATSC A/52, 5.4.1.4 and E.2.3.1.3.
    private static func dolbyLength(_ head: [UInt8]) -> Int? {
        if isEnhancedAC3(head) { return 2 * (head.number(at: 2, width: 2) & 0x7FF + 1) }
        let kilobits = [
            32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384, 448, 512, 576, 640,
        ]
        let rateCode = head.number(at: 4) >> 6
        let sizeCode = head.number(at: 4) & 63
        guard rateCode < 3, let rate = kilobits.dropFirst(sizeCode / 2).first else { return nil }
        return 2 * [2 * rate, rate * 320 / 147 + sizeCode % 2, 3 * rate][rateCode]
    }

    static func isEnhancedAC3(_ head: [UInt8]) -> Bool { head.number(at: 5) >> 3 > 10 }
}
