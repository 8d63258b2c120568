import Glibc

/// The power of some audio in steps of 20 ms.
struct Envelope {
    /// Levels are compared over this many steps, which make 100 ms.
    private static let window = 5
    /// Another take may be this many steps ahead or behind, which make half a second.
    private static let drift = 25
    /// Sound that is this far below the mean power, 40 dB, counts as silence.
    private static let depth = 1e-4

    private let framesPerStep: Int
    private let channelCount: Int
    private var powers: [Float] = []
    private var sampleCount = 0

    init(sampleRate: Int, channelCount: Int) {
        framesPerStep = max(sampleRate / 50, 1)
        self.channelCount = channelCount
    }

    mutating func add(_ samples: Samples) {
        let size = framesPerStep * channelCount
        var done = 0
        while done < samples.count {
            if sampleCount % size == 0 { powers.append(0) }
            let count = min(samples.count - done, size - sampleCount % size)
            powers[powers.count - 1] += Float(
                samples.part(done..<done + count).energy / Double(size))
            done += count
            sampleCount += count
        }
    }

    /// Where the level of `new` is more than `limit` dB from this one's, once the gain is allowed
    /// for. Edits of 50 ms or more count too, except for silence at either end.
    ///
    /// - Parameter silence: The amplitude below which all levels count as equal.
    func regions(
        differingIn new: Envelope, alignedBy test: NullTest, limit: Double, silence: Double
    ) -> RegionList {
        let measured = test.isRelated ? pow(test.alignment.gain, 2) : new.total / total
        let gain = measured.isNormal ? measured : 1
        let floor = total / Double(max(powers.count, 1)) * Self.depth
        let judge = Judge(
            old: self, new: new, gain: gain, ratio: pow(10, limit / 10),
            floor: max(floor, silence * silence / min(gain, 1)))
        let found = test.isRelated ? judge.regions(following: test) : judge.regionsOfAnotherTake()
        return found.reduce(into: RegionList(sampleRate: 50 * framesPerStep)) { $0.add($1) }
    }

    private var total: Double { powers.reduce(0) { $0 + Double($1) } }

    private func level(at step: Int) -> Double {
        let steps = (step - Self.window / 2..<step + Self.window / 2 + 1).clamped(
            to: powers.indices)
        return powers[steps].reduce(0) { $0 + Double($1) } / Double(Self.window)
    }

    private struct Judge {
        let old: Envelope
        let new: Envelope
        /// These three are powers or their ratios, and `floor` is at the level of OLD.
        let gain: Double
        let ratio: Double
        let floor: Double

        private var step: Int { old.framesPerStep }

        func regions(following test: NullTest) -> [Region] {
            let oldEnd = old.sampleCount / old.channelCount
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
            let pace = Double(new.powers.count) / Double(max(old.powers.count, 1))
            func changes(from start: Int, lane: Int) -> [Region] {
                (start..<start + Envelope.window).compactMap { step in
                    change(at: step, against: Int((Double(step) * pace).rounded()) + lane - drift)
                }
            }
            // It runs past both ends of OLD, so that no sound of NEW can stay outside.
            let starts = Array(
                stride(from: -drift, to: old.powers.count + drift, by: Envelope.window))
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
            return backwards.reversed()
        }

        /// NEW may be a step early or late.
        private func change(at oldStep: Int, against newStep: Int) -> Region? {
            let wanted = old.level(at: oldStep) + floor
            let near = (newStep - 1...newStep + 1).lazy.map { new.level(at: $0) / gain + floor }
            guard
                near.allSatisfy({ $0 > wanted * ratio }) || near.allSatisfy({ $0 * ratio < wanted })
            else { return nil }
            let size = abs(
                near[near.index(after: near.startIndex)].squareRoot() - wanted.squareRoot())
            let extent = Extent(
                peak: Float(size), energy: size * size * Double(step * old.channelCount))
            return Region(
                kind: .changed, start: min(max(oldStep, 0), old.powers.count) * step,
                frameCount: step, extent: extent)
        }
    }
}
