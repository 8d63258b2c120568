/// A few frames from around one place in the audio, by which the place can be recognised in
/// another file whatever the gain.
struct Snippet {
    /// How alike two snippets are, once their levels and polarities are matched.
    struct Likeness {
        /// What the old samples must be multiplied by to give the new ones.
        let gain: Double
        /// The share of the energy that the gain leaves unexplained, from 0 to 1.
        let error: Double
        /// The same but for rounding and dither.
        var isExact = false

        /// As alike as a lossy encoding is to its source, or more.
        var isSimilar: Bool { error < 0.3 }
    }

    /// The frames that are kept, counted from the place. They are spread out and uneven, because
    /// neighbouring samples of any two low notes look alike.
    static let taps = [
        -251, -199, -157, -113, -83, -59, -37, -23, -11, -5, -2, 0,
        1, 3, 8, 17, 29, 47, 71, 97, 131, 173, 211, 241,
    ]
    /// No sample that is read is further than this from the place.
    static let reach = 256
    /// A slope is a sample minus the one this many frames before it.
    private static let slopeLag = 4
    /// The energy of a snippet whose samples are all one step of 16 bits.
    private static let ditherEnergy = Double(taps.count) * 0x1p-30

    let frame: Int
    /// A row of taps for each channel, and then a row of their slopes for each.
    private let samples: [Float]
    private var loudestChannel = 0

    /// `center` points at the frame in interleaved samples, with `reach` frames on either side.
    init(frame: Int, center: UnsafePointer<Float>, channelCount: Int) {
        self.frame = frame
        var rows: [Float] = []
        rows.reserveCapacity(2 * channelCount * Self.taps.count)
        for isSlope in [false, true] {
            for channel in 0..<channelCount {
                for tap in Self.taps {
                    let sample = center + tap * channelCount + channel
                    rows.append(sample[0] - (isSlope ? sample[-Self.slopeLag * channelCount] : 0))
                }
            }
        }
        samples = rows
        loudestChannel = (0..<channelCount).max { energy(of: $0) < energy(of: $1) } ?? 0
    }

    var isSilent: Bool { energy(of: loudestChannel) < 4 * Self.ditherEnergy }

    func energy(of row: Int) -> Double { dot(row, with: self, row) }

    func dot(_ row: Int, with other: Snippet, _ otherRow: Int) -> Double {
        let count = Self.taps.count
        return (0..<count).reduce(0) {
            $0 + Double(samples[row * count + $1]) * Double(other.samples[otherRow * count + $1])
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

    /// A filter of the bass or a DC offset moves the samples far more than their slopes.
    private func likeness(to new: Snippet, channel: Int) -> Likeness {
        let plain = likeness(of: loudestChannel, to: new, channel)
        if plain.isExact { return plain }
        let slopes = samples.count / Self.taps.count / 2
        let sloped = likeness(of: slopes + loudestChannel, to: new, slopes + channel)
        return 2 * sloped.error < plain.error
            ? Likeness(gain: sloped.gain, error: sloped.error) : plain
    }

    private func likeness(of row: Int, to new: Snippet, _ newRow: Int) -> Likeness {
        let oldEnergy = energy(of: row)
        let newEnergy = new.energy(of: newRow)
        guard oldEnergy > 0, newEnergy > 0 else { return Likeness(gain: 1, error: 1) }
        let product = dot(row, with: new, newRow)
        let error = max(1 - product * product / (oldEnergy * newEnergy), 0)
        let rounding = max(1e-6, min(Self.ditherEnergy / min(oldEnergy, newEnergy), 0.01))
        return Likeness(gain: product / oldEnergy, error: error, isExact: error < rounding)
    }
}
