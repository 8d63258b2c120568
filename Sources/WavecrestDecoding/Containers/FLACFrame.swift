/// The header of one FLAC frame (RFC 9639, 9.1).
struct FLACFrame {
    struct Format: Equatable {
        /// Nil where the frame leaves it to the stream's header.
        let sampleRate: Int?
        let bits: Int?
        let channelCount: Int
    }

    static let longestHeader = 16

    private static let rates = [
        nil, 88200, 176_400, 192_000, 8000, 16000, 22050, 24000, 32000, 44100, 48000, 96000,
    ]
    private static let depths = [nil, 8, 12, nil, 16, 20, 24, 32]

    /// Whether the stream's frames may differ in their number of samples.
    let hasVariableSize: Bool
    /// From its own number up to the next frame's. They count frames, or samples if sizes vary.
    let numbers: Range<Int>
    let samples: Int
    let format: Format

    init?(_ bytes: [UInt8]) {
        guard bytes.count >= 6, bytes.number(at: 0, width: 2) & 0xFFFE == 0xFFF8 else { return nil }
        let sizeCode = Int(bytes[2] >> 4)
        let rateCode = Int(bytes[2] & 15)
        let channelCode = Int(bytes[3] >> 4)
        // The number is coded as UTF-8 would code it.
        let ones = (~bytes[4]).leadingZeroBitCount
        guard sizeCode != 0, rateCode != 15, channelCode <= 10, ones != 1, ones != 8 else {
            return nil
        }
        var offset = 4 + max(1, ones)
        let number = (5..<offset).reduce(Int(bytes[4] & 0x7F >> ones)) {
            $0 << 6 | bytes.number(at: $1) & 0x3F
        }
        func take(_ width: Int) -> Int {
            defer { offset += width }
            return bytes.number(at: offset, width: width)
        }
        samples =
            switch sizeCode {
            case 1: 192
            case 2...5: 144 << sizeCode
            case 6, 7: take(sizeCode - 5) + 1
            default: 1 << sizeCode
            }
        let rate: Int? =
            switch rateCode {
            case 12: take(1) * 1000
            case 13: take(2)
            case 14: take(2) * 10
            default: Self.rates[rateCode]
            }
        guard offset < bytes.count, Self.checksum(bytes[...offset]) == 0 else { return nil }

        hasVariableSize = bytes[1] & 1 == 1
        numbers = number..<number + (hasVariableSize ? samples : 1)
        format = Format(
            sampleRate: rate, bits: Self.depths[Int(bytes[3] >> 1 & 7)],
            channelCount: channelCode < 8 ? channelCode + 1 : 2)
    }

    /// The sample with which it begins, unless it is a last frame that is shorter than the others.
    var firstSample: Int { numbers.lowerBound * (hasVariableSize ? 1 : samples) }

    /// The lengths at which the frame that begins `bytes` has the right CRC-16. One is its true
    /// length, and one in 65,536 of the others fits by chance.
    static func possibleLengths(of bytes: [UInt8]) -> [Int] {
        var sum: UInt16 = 0
        var lengths: [Int] = []
        for (index, byte) in bytes.enumerated() {
            sum = sum << 8 ^ frameChecksums[Int(sum >> 8) ^ Int(byte)]
            if sum == 0 { lengths.append(index + 1) }
        }
        return lengths
    }

    /// The CRC-16 of each byte, with the polynomial x^16 + x^15 + x^2 + 1.
    private static let frameChecksums = (0...255).map { (byte: UInt16) in
        (0..<8).reduce(byte << 8) { sum, _ in sum << 1 ^ (sum & 0x8000 == 0 ? 0 : 0x8005) }
    }

    /// The header's CRC-8, with the polynomial x^8 + x^2 + x + 1.
    private static func checksum(_ bytes: ArraySlice<UInt8>) -> UInt8 {
        bytes.reduce(0) { sum, byte in
            (0..<8).reduce(sum ^ byte) { sum, _ in sum << 1 ^ (sum & 0x80 == 0 ? 0 : 7) }
        }
    }
}
