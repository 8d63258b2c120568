import Glibc
private import WavecrestCSignal

/// The power of each channel of some audio, in steps of 20 ms.
struct Envelope {
    /// Levels are compared over this many steps, which make 100 ms.
    private static let window = 5
    /// Another take may be this many steps ahead or behind, which make half a second.
    private static let drift = 25
    /// Sound that is this far below the mean power, 40 dB, counts as silence.
    private static let depth = 1e-4
    /// So does sound that is this far below the other channels, 20 dB, since joint stereo leaks.
    private static let leak = 0.01

    private let framesPerStep: Int
    private let channelCount: Int
    /// For each step, that of each channel.
    private var powers: [Float] = []
    private var frameCount = 0
    private var scratch: [Float]

    private var stepCount: Int { powers.count / channelCount }

    init(sampleRate: Int, channelCount: Int) {
        framesPerStep = max(sampleRate / 50, 1)
        self.channelCount = channelCount
        scratch = Array(repeating: 0, count: framesPerStep)
    }

    mutating func add(_ samples: Samples) {
        var done = 0
        while done < samples.count {
            let phase = frameCount % framesPerStep
            if phase == 0 { powers += repeatElement(0, count: channelCount) }
            let count = min((samples.count - done) / channelCount, framesPerStep - phase)
            for channel in 0..<channelCount {
                wavecrest_copy_channel(
                    samples.start + done + channel, channelCount, count, &scratch)
                powers[powers.count - channelCount + channel] += Float(
                    wavecrest_dot(scratch, scratch, count) / Double(framesPerStep))
            }
            done += count * channelCount
            frameCount += count
        }
    }

    /// Where the level of a channel of `new` is more than `limit` dB from this one's, once the gain
    /// is allowed for. Edits of 50 ms or more count too, except for silence at either end.
    ///
    /// - Parameter silence: The amplitude below which all levels count as equal.
    func regions(
        differingIn new: Envelope, alignedBy test: NullTest, limit: Double, silence: Double
    ) -> RegionList {
        let measured = test.isRelated ? pow(test.alignment.gain, 2) : new.total / total
        let gain = measured.isNormal ? measured : 1
        let floor = total / Double(max(powers.count, 1)) * Self.depth
        let judge = Judge(
            old: self, new: new, channelOrder: test.alignment.channelOrder, gain: gain,
            ratio: pow(10, limit / 10),
            floor: max(floor, silence * silence / min(gain, 1)))
        var found = test.isRelated ? judge.regions(following: test) : judge.regionsOfAnotherTake()
        // A synthesiser may begin two takes with the very same samples, and then change its pace.
        if test.isRelated, !test.mostlyCancels, !found.isEmpty, judge.regionsOfAnotherTake().isEmpty
        {
            found = []
        }
        return found.reduce(into: RegionList(sampleRate: 50 * framesPerStep)) { $0.add($1) }
    }

    private var total: Double { powers.reduce(0) { $0 + Double($1) } }

    private func level(at step: Int, of channel: Int) -> Double {
        let steps = (step - Self.window / 2..<step + Self.window / 2 + 1).clamped(to: 0..<stepCount)
        return steps.reduce(0) { $0 + Double(powers[$1 * channelCount + channel]) }
            / Double(Self.window)
    }

    private struct Judge {
        let old: Envelope
        let new: Envelope
        /// The channel of NEW for each channel of OLD.
        let channelOrder: [Int]
        /// These three are powers or their ratios, and `floor` is at the level of OLD.
        let gain: Double
        let ratio: Double
        let floor: Double

        private var step: Int { old.framesPerStep }

        func regions(following test: NullTest) -> [Region] {
            let oldEnd = old.frameCount
            let edits = test.regions.all.filter { edit in
                let power = edit.extent.energy / Double(edit.frameCount * old.channelCount)
                let isInside = edit.start > 0 && edit.end < oldEnd
                return edit.kind != .changed && 2 * edit.frameCount >= 5 * step
                    && (isInside || power > ratio * floor * min(gain, 1))
            }
            // A window that reaches across an edit is no change of its own.
            let reach = (Envelope.window / 2 + 1) * step
            let changes = test.runs.flatMap { run in
                let shift = Int((Double(run.offset) / Double(step)).rounded())
                let steps = run.frames.lowerBound / step..<(run.frames.upperBound + step - 1) / step
                return steps.compactMap { change(at: $0, against: $0 + shift) }
            }.filter { change in
                let next = edits.partitionPoint { $0.end + reach >= change.start }
                return next == edits.count || edits[next].start - reach > change.end
            }
            return (edits + changes).sorted { $0.start < $1.start }
        }

        /// Two renderings of one text seldom have quite the same pace. So NEW is stretched to the
        /// length of OLD, and may then drift by one step in each window. Of all the ways to drift,
        /// this finds the one that leaves the fewest changes.
        func regionsOfAnotherTake() -> [Region] {
            let drift = Envelope.drift
            let pace = Double(new.stepCount) / Double(max(old.stepCount, 1))
            func changes(from start: Int, lane: Int) -> [Region] {
                (start..<start + Envelope.window).compactMap { step in
                    change(at: step, against: Int((Double(step) * pace).rounded()) + lane - drift)
                }
            }
            // It runs past both ends of OLD, so that no sound of NEW can stay outside.
            let starts = Array(
                stride(from: -drift, to: old.stepCount + drift, by: Envelope.window))
            var costs = [Int](repeating: 0, count: 2 * drift + 1)
            var origins: [[UInt8]] = []
            for start in starts {
                let earlier = costs
                var from = [UInt8](repeating: 0, count: costs.count)
                for lane in costs.indices {
                    var best = lane
                    for near in max(lane - 1, 0)...min(lane + 1, 2 * drift)
                    where earlier[near] < earlier[best] { best = near }
                    costs[lane] = earlier[best] + changes(from: start, lane: lane).count
                    from[lane] = UInt8(best)
                }
                origins.append(from)
            }
            var lane = costs.firstIndex(of: costs.min() ?? 0) ?? drift
            var backwards: [Region] = []
            for index in starts.indices.reversed() {
                backwards += changes(from: starts[index], lane: lane).reversed()
                lane = Int(origins[index][lane])
            }
            var found = RegionList(sampleRate: 50 * step)
            for change in backwards.reversed() { found.add(change) }
            // A lone step is a pause that is a little longer or shorter.
            return found.all.filter { $0.frameCount > step }
        }

        /// The largest change in any channel. NEW may be a step early or late.
        private func change(at oldStep: Int, against newStep: Int) -> Region? {
            let all = channelOrder.indices.reduce(0) { $0 + old.level(at: oldStep, of: $1) }
            let sizes = channelOrder.enumerated().lazy.compactMap { from, to -> Double? in
                let level = old.level(at: oldStep, of: from)
                let floor = floor + Envelope.leak * (all - level)
                let wanted = level + floor
                func found(_ shift: Int) -> Double {
                    new.level(at: newStep + shift, of: to) / gain + floor
                }
                guard
                    (-1...1).allSatisfy({ found($0) > wanted * ratio })
                        || (-1...1).allSatisfy({ found($0) * ratio < wanted })
                else { return nil }
                return abs(found(0).squareRoot() - wanted.squareRoot())
            }
            guard let size = sizes.max() else { return nil }
            let extent = Extent(
                peak: Float(size), energy: size * size * Double(step * old.channelCount))
            return Region(
                kind: .changed, start: min(max(oldStep, 0), old.stepCount) * step,
                frameCount: step, extent: extent)
        }
    }
}
