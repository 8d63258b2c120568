/// Where a channel is meant to sound. The raw value is its bit in a WAV file's channel mask.
package enum Speaker: Int, CaseIterable, Sendable {
    case left, right, center, lowFrequency, backLeft, backRight, leftOfCenter, rightOfCenter
    case backCenter, sideLeft, sideRight
    /// Overhead, or not named.
    case other

    /// The order of FLAC (RFC 9639, 9.1.3), which WAV files that name none follow too.
    static func usualLayout(_ count: Int) -> [Speaker] {
        let masks = [1: 0x4, 2: 0x3, 3: 0x7, 4: 0x33, 5: 0x37, 6: 0x3F, 7: 0x70F, 8: 0x63F]
        return layout(count, mask: masks[count] ?? 0)
    }

    static func layout(_ count: Int, mask: Int) -> [Speaker] {
        let named = allCases.filter { mask >> $0.rawValue & 1 == 1 }
        return Array((named + repeatElement(.other, count: count)).prefix(count))
    }

    /// The order of Vorbis and Opus (Vorbis I, 4.3.9).
    static func vorbisLayout(_ count: Int) -> [Speaker] {
        let front: [Speaker] = [.left, .center, .right]
        return switch count {
        case 3: front
        case 5: front + [.backLeft, .backRight]
        case 6: front + [.backLeft, .backRight, .lowFrequency]
        case 7: front + [.sideLeft, .sideRight, .backCenter, .lowFrequency]
        case 8: front + [.sideLeft, .sideRight, .backLeft, .backRight, .lowFrequency]
        default: usualLayout(count)
        }
    }
}
