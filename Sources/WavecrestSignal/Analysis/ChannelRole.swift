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
    /// A number below 1 or above 65,536 has no roles.
    public static func usual(channelCount: Int) -> [ChannelRole] {
        switch channelCount {
        case 4: [main, main, surround, surround]
        case 5: [main, main, main, surround, surround]
        case 6...8:
            [main, main, main, lowFrequency] + repeatElement(main, count: channelCount - 6)
                + [surround, surround]
        default:
            Array(repeating: main, count: (0...1 << 16).contains(channelCount) ? channelCount : 0)
        }
    }
}
