/// A few frames from around one place in the audio, by which the place can be recognised in
/// another file whatever the gain.
struct Snippet {
    /// How alike two snippets are, once their levels and polarities are matched.
    struct Likeness {
        /// What the old samples must be multiplied by to give the new ones.
        let gain: Double
        /// The share of the energy that the gain leaves unexplained, from 0 to 1.
        let error: Double
        /// The energy of the quieter of the two.
        let energy: Double

        /// As alike as a lossy encoding is to its source, or more.
        var isSimilar: Bool { error < 0.3 }
        /// The same but for rounding and dither.
        var isExact: Bool { error < max(1e-6, min(Snippet.ditherEnergy / energy, 0.01)) }
    }

    /// The frames that are kept, counted from the place. They are spread out and uneven, because
    /// neighbouring samples of any two low notes look alike.
    static let taps = [
        -251, -199, -157, -113, -83, -59, -37, -23, -11, -5, -2, 0,
        1, 3, 8, 17, 29, 47, 71, 97, 131, 173, 211, 241,
    ]
    /// No tap is further than this from the place.
    static let reach = 256
    /// The energy of a snippet whose samples are all one step of 16 bits.
    private static let ditherEnergy = Double(taps.count) * 0x1p-30

    let frame: Int
    /// One channel after another.
    private let samples: [Float]
    private var loudestChannel = 0

    /// `center` points at the frame in interleaved samples, with `reach` frames on either side.
    init(frame: Int, center: UnsafePointer<Float>, channelCount: Int) {
        self.frame = frame
        samples = (0..<channelCount * Self.taps.count).map {
            let (channel, tap) = $0.quotientAndRemainder(dividingBy: Self.taps.count)
            return center[Self.taps[tap] * channelCount + channel]
        }
        loudestChannel = (0..<channelCount).max { energy(of: $0) < energy(of: $1) } ?? 0
    }

    var isSilent: Bool { energy(of: loudestChannel) < 4 * Self.ditherEnergy }

    func energy(of channel: Int) -> Double { dot(channel, with: self, channel) }

    func dot(_ channel: Int, with other: Snippet, _ otherChannel: Int) -> Double {
        let count = Self.taps.count
        return (0..<count).reduce(0) {
            $0 + Double(samples[channel * count + $1])
                * Double(other.samples[otherChannel * count + $1])
        }
    }

    /// `order` gives the new channel for each old one.
    func likeness(to new: Snippet, order: [Int]) -> Likeness {
        likeness(to: new, channel: order[loudestChannel])
    }

    /// For when it is not yet known whether channels have been swapped.
    func likeness(to new: Snippet) -> Likeness {
        let straight = likeness(to: new, channel: loudestChannel)
        guard new.loudestChannel != loudestChannel else { return straight }
        let crossed = likeness(to: new, channel: new.loudestChannel)
        return crossed.error < straight.error ? crossed : straight
    }

    private func likeness(to new: Snippet, channel: Int) -> Likeness {
        let oldEnergy = energy(of: loudestChannel)
        let newEnergy = new.energy(of: channel)
        guard oldEnergy > 0, newEnergy > 0 else { return Likeness(gain: 1, error: 1, energy: 0) }
        let product = dot(loudestChannel, with: new, channel)
        return Likeness(
            gain: product / oldEnergy,
            error: max(1 - product * product / (oldEnergy * newEnergy), 0),
            energy: min(oldEnergy, newEnergy))
    }
}
