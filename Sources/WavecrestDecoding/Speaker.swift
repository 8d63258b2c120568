/// The loudspeaker that a channel is meant for. The raw value is its bit in a WAV channel mask.
///
/// A *layout* has one for each channel. Loudness depends on it, since the LFE channel is left out
/// and the surround channels count for more.
package enum Speaker: Int, CaseIterable, Sendable {
    case left, right, center, lowFrequency, backLeft, backRight, leftOfCenter, rightOfCenter
    case backCenter, sideLeft, sideRight
    /// Overhead, or not named.
    case other

    /// The order of FLAC (RFC 9639, 9.1.3), which we also assume where a file states none.
    static func usualLayout(_ count: Int) -> [Speaker] {
        let masks = [1: 0x4, 2: 0x3, 3: 0x7, 4: 0x33, 5: 0x37, 6: 0x3F, 7: 0x70F, 8: 0x63F]
        return layout(count, mask: masks[count] ?? 0)
    }

    /// For channels that a file says have no order, such as the microphones of an array.
    static func unorderedLayout(_ count: Int) -> [Speaker] { layout(count, mask: 0) }

    /// The channels are in the order of the mask's bits. Any beyond those are not named.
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

/// What a header says of the channels' loudspeakers, before their number is known.
enum StatedLayout: Sendable {
    case mask(Int)
    case list([Speaker])

    func speakers(channelCount: Int) -> [Speaker] {
        switch self {
        case .mask(let mask): Speaker.layout(channelCount, mask: mask)
        case .list(let list): list.count == channelCount ? list : Speaker.usualLayout(channelCount)
        }
    }
}
