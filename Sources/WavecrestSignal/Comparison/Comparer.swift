/// Compares two pieces of audio of one rate and channel count, holding only seconds of them.
///
///     let comparer = Comparer(settings, sampleRate: 48000, channelCount: 2)
///     while comparer.result == nil { comparer.read(old: openOld(), new: openNew()) }
///
/// The first pass guesses the alignment from the first seconds, subtracts by it, and takes each
/// file's fingerprint on the way. More passes are needed only if the fingerprints of the whole
/// files suggest another alignment, as they do after a cut.
package final class Comparer {
    /// The first guess is made from this many seconds, or samples if those are fewer.
    private static let headSeconds = 10
    private static let headSamples = 1 << 20
    /// Resamplers ring, each in its own way, for up to this many frames at an abrupt end.
    private static let ringing = 256

    /// Nil until enough passes have been made.
    package private(set) var result: Comparison?

    private let settings: ComparisonSettings
    private let sampleRate: Int
    private let channelCount: Int
    private let isResampled: Bool
    private var envelopes: [Envelope] = []
    /// The test of the first pass.
    private var guess: NullTest?
    private var untried: [Alignment] = []
    private var best: NullTest?

    /// With `isResampled`, what resampling does to the very ends is no region.
    package init(
        _ settings: ComparisonSettings, sampleRate: Int, channelCount: Int,
        isResampled: Bool = false
    ) {
        self.isResampled = isResampled
        self.settings = settings
        self.sampleRate = sampleRate
        self.channelCount = channelCount
    }

    /// Makes one pass over both, from their starts to their ends.
    package func read(old: @escaping BlockSource, new: @escaping BlockSource) {
        if guess == nil {
            makeFirstPass([old, new])
        } else {
            let readers = [old, new].map { FrameReader(channelCount: channelCount, source: $0) }
            consider(test(untried.removeFirst(), readers))
        }
        while let guess, untried.first?.isEquivalent(to: guess.alignment) == true {
            untried.removeFirst()
            consider(guess)
        }
        if untried.isEmpty, let best { result = comparison(by: best) }
    }

    private func makeFirstPass(_ sources: [BlockSource]) {
        var takers = sources.map { _ in
            Fingerprinter(sampleRate: sampleRate, channelCount: channelCount)
        }
        envelopes = sources.map { _ in Envelope(sampleRate: sampleRate, channelCount: channelCount)
        }
        // What lies within the tolerance is silence, and any offset would fit it.
        var isSilent = true
        let silence = Float(settings.largestDifference)
        let readers = sources.indices.map { side in
            FrameReader(channelCount: channelCount) { [self] in
                guard let block = sources[side]() else { return nil }
                takers[side].add(block)
                if isSilent { isSilent = block.withUnsafeBufferPointer { $0.peak <= silence } }
                if settings.envelopeTolerance != nil {
                    block.withUnsafeBufferPointer { envelopes[side].add($0) }
                }
                return block
            }
        }
        func candidates() -> [Alignment] {
            isSilent ? [] : Alignment.candidates(old: takers[0].finished, new: takers[1].finished)
        }
        // In turns, so that both files are decoded at once.
        let head = min(Self.headSeconds * sampleRate, Self.headSamples / channelCount)
        for tenth in 1...10 { for reader in readers { _ = reader.fill(head * tenth / 10) } }

        let unchanged = Alignment(channelCount: channelCount)
        let first = test(candidates().first ?? unchanged, readers)
        guess = first
        if first.regions.all.isEmpty { best = first } else { untried = candidates() + [unchanged] }
    }

    /// Keeps the test that leaves least. The last alignment, of no change at all, is needed only
    /// if no other relates the two files.
    private func consider(_ test: NullTest) {
        if test.isRelated || untried.isEmpty, best.map(test.isBetter) ?? true { best = test }
        guard let best else { return }
        if untried.count == 1 || best.regions.all.isEmpty { untried = [] }
    }

    private func test(_ alignment: Alignment, _ readers: [FrameReader]) -> NullTest {
        NullTest(
            alignment, old: readers[0], new: readers[1], sampleRate: sampleRate,
            tolerance: Float(settings.largestDifference))
    }

    private func comparison(by test: NullTest) -> Comparison {
        var regions =
            settings.envelopeTolerance.map {
                envelopes[0].regions(
                    differingIn: envelopes[1], alignedBy: test, limit: $0,
                    silence: settings.largestDifference)
            } ?? test.regions
        if isResampled {
            let inside = Self.ringing..<max(test.peaks.frameCount - Self.ringing, Self.ringing)
            regions.removeAll {
                let isAtAnEnd = $0.end <= inside.lowerBound || $0.start >= inside.upperBound
                // The length is rounded to a whole frame, up or down.
                return isAtAnEnd && ($0.kind == .changed || $0.frameCount <= 2)
            }
        }
        let alignment = test.alignment
        let relation = Comparison.Relation(
            offset: alignment.spans[0].offset, gain: alignment.gain,
            channelOrder: alignment.channelOrder)
        return Comparison(
            sampleRate: sampleRate, channelCount: channelCount,
            relation: test.isRelated ? relation : nil, residual: test.residual,
            regions: regions.all.largest(Comparison.mostRegions), regionCount: regions.all.count,
            peaks: test.peaks)
    }
}

extension NullTest {
    /// Between two that leave about as much, the one with fewer regions is the better.
    fileprivate func isBetter(than other: NullTest) -> Bool {
        let margin = regions.all.count < other.regions.all.count ? 1.01 : 0.99
        return residual.energy <= margin * other.residual.energy
    }
}
