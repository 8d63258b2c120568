/// What a channel counts for in loudness, by ITU-R BS.1770.
public struct ChannelRole: Hashable, Sendable {
    let weight: Double

    /// A loudspeaker in front, above or well behind the listener. It counts once.
    public static let main = ChannelRole(weight: 1)
    /// A loudspeaker from 60° to 120° to one side. It counts 1.5 dB more.
    public static let surround = ChannelRole(weight: 1.41)
    /// The low-frequency effects channel, which does not count.
    public static let lowFrequency = ChannelRole(weight: 0)

    /// The roles in the usual layout for a number of channels, in the order of WAV and FLAC:
    /// up to three in front, then quadraphonic, 5.0, 5.1, 6.1 and 7.1. Any more all count once.
    public static func usual(channelCount: Int) -> [ChannelRole] {
        let masks: [Int: UInt64] = [4: 0x33, 5: 0x37, 6: 0x3F, 7: 0x70F, 8: 0x63F]
        return roles(of: masks[channelCount] ?? 0, channelCount: channelCount)
    }

    /// The roles that a WAV channel mask gives, or the usual ones if it is 0.
    package static func layout(mask: UInt64, channelCount: Int) -> [ChannelRole] {
        // A lone channel is the programme, whichever loudspeaker it was meant for.
        mask == 0 || channelCount == 1
            ? usual(channelCount: channelCount) : roles(of: mask, channelCount: channelCount)
    }

    private static func roles(of mask: UInt64, channelCount: Int) -> [ChannelRole] {
        let (lowFrequencyBit, backBits, sideBits) = (3, 4...5, 9...10)
        // The back pair stands at 110° in 5.1, and moves behind when there is a side pair too.
        let surroundBits = sideBits.contains { mask >> $0 & 1 == 1 } ? sideBits : backBits
        let named: [ChannelRole] = (0..<64).filter { mask >> $0 & 1 == 1 }.map { bit in
            bit == lowFrequencyBit ? .lowFrequency : surroundBits.contains(bit) ? .surround : .main
        }
        return (0..<channelCount).map { $0 < named.count ? named[$0] : .main }
    }
}
