import Glibc
import Testing
import WavecrestSignal
import WavecrestTestSupport

private let rate = 16000

/// `passes` counts how often the two were read.
private func compare(
    _ old: [Float], _ new: [Float], channelCount: Int = 1,
    settings: ComparisonSettings = ComparisonSettings()
) -> (found: Comparison, passes: Int) {
    func source(_ samples: [Float], blockFrames: Int) -> BlockSource {
        var rest = samples[...]
        return {
            defer { rest = rest.dropFirst(blockFrames * channelCount) }
            return rest.isEmpty ? nil : Array(rest.prefix(blockFrames * channelCount))
        }
    }
    let comparer = Comparer(settings, sampleRate: rate, channelCount: channelCount)
    var passes = 0
    while true {
        comparer.read(old: source(old, blockFrames: 1152), new: source(new, blockFrames: 4096))
        passes += 1
        if let found = comparer.result { return (found, passes) }
    }
}

/// Rounded to 16 bits, with triangular dither.
private func dithered(_ samples: [Float], seed: Int) -> [Float] {
    let dither = noise(count: samples.count + 1, seed: seed)
    return samples.indices.map {
        (samples[$0] * 32768 + dither[$0] - dither[$0 + 1]).rounded() / 32768
    }
}

extension Comparison {
    fileprivate var places: [String] { regions.map { "\($0.kind) \($0.start) \($0.frameCount)" } }
}

struct ComparisonTests {
    @Test(arguments: 1...12) func offsetGainPolarityAndChannelsComeBack(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let channels = [1, 2, 2, 6][seed % 4]
        let seconds = [0.3, 2, 14][seed % 3]
        let sound = lifelike(seed: seed, seconds: seconds, channelCount: channels)
        let offset = Int.random(in: -3000...3000, using: &random)
        let gain =
            Float(amplitude(decibels: .random(in: -18...6, using: &random)))
            * (Bool.random(using: &random) ? 1 : -1)
        let order = Array(0..<channels).shuffled(using: &random)
        var changed = sound
        for index in sound.indices {
            changed[index - index % channels + order[index % channels]] = sound[index] * gain
        }
        let found = compare(
            dithered(silence(count: max(-offset, 0) * channels) + sound, seed: 1),
            dithered(silence(count: max(offset, 0) * channels) + changed, seed: 2),
            channelCount: channels
        ).found
        let relation = try #require(found.relation)
        #expect(relation.offset == offset)
        #expect(abs(relation.gain / Double(gain) - 1) < 0.001)
        #expect(relation.channelOrder == order)
        #expect(found.places == [])
    }

    @Test(arguments: 1...12) func cutsAndInsertionsComeBackToTheSample(seed: Int) {
        var random = SeededRandom(seed: seed)
        let old = lifelike(seed: seed, seconds: 24)
        var new: [Float] = []
        var expected: [(kind: Region.Kind, start: Int, count: Int)] = []
        var read = 0
        for part in 0..<1 + seed % 3 {
            let start = (2 + 7 * part) * rate + Int.random(in: 0..<2 * rate, using: &random)
            let count = Int(pow(2, Double.random(in: 0...15, using: &random)))
            let isCut = Bool.random(using: &random)
            new +=
                old[read..<start]
                + (isCut ? [] : lifelike(seed: -seed - part, seconds: 3).suffix(count))
            read = isCut ? start + count : start
            expected.append((isCut ? .cut : .inserted, start, count))
        }
        let found = compare(old, new + old[read...]).found
        #expect(found.relation?.offset == 0)
        #expect(found.regions.map(\.kind) == expected.map(\.kind))
        #expect(found.regions.map(\.frameCount) == expected.map(\.count))
        // In a pause, a few samples at the edit may agree by chance.
        #expect(
            zip(found.regions, expected).allSatisfy { abs($0.start - $1.start) <= 4 },
            "\(found.places) \(expected)")
    }

    @Test(arguments: 1...12) func aChangedPassageIsFoundUnderAnOffsetAndAGain(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let old = lifelike(seed: seed, seconds: 15)
        let start = Int.random(in: 0..<13 * rate, using: &random)
        let count = Int.random(in: 100..<2 * rate, using: &random)
        var new = old.map { $0 / 2 }
        new.replaceSubrange(start..<start + count, with: noise(count: count, seed: seed))
        let found = compare(old, silence(count: 368) + new).found
        #expect(found.relation?.offset == 368)
        #expect(isNear(found.relation?.gain, 0.5, within: 1e-5))
        #expect(found.places == ["changed \(start) \(count)"])
    }

    @Test(arguments: 1...8) func oneWrongSampleIsFoundInOnePass(seed: Int) {
        var random = SeededRandom(seed: seed)
        let old = lifelike(seed: seed, seconds: 12, channelCount: 2)
        let index =
            [0, old.count - 1].dropFirst(seed - 1).first ?? .random(in: old.indices, using: &random)
        var new = old
        new[index] += 4 / 32768
        let (found, passes) = compare(old, new, channelCount: 2)
        #expect(found.places == ["changed \(index / 2) 1"])
        #expect(isNear(found.residual.peakDecibels, -78.27, within: 0.1))
        #expect(passes == 1)
    }

    @Test func oneWrongSampleIsFoundInAnHour() throws {
        let second = lifelike(seed: 1, seconds: 1, sampleRate: 8000)
        func hour(wrongSecond: Int?) -> BlockSource {
            var seconds = (0..<3600).makeIterator()
            return {
                guard let number = seconds.next() else { return nil }
                var block = second
                if number == wrongSecond { block[77] += 0.001 }
                return block
            }
        }
        let comparer = Comparer(ComparisonSettings(), sampleRate: 8000, channelCount: 1)
        comparer.read(old: hour(wrongSecond: nil), new: hour(wrongSecond: 2999))
        #expect(try #require(comparer.result).places == ["changed \(2999 * 8000 + 77) 1"])
    }

    private static let repetitive = [
        silence(count: 12 * rate), sine(440, seconds: 12, sampleRate: rate),
        sine(997.3, seconds: 12, sampleRate: rate),
        Array(repeatElement(lifelike(seed: 3, seconds: 0.5), count: 24).joined()),
        Array(repeatElement([0.5] + silence(count: 3999), count: 48).joined()),
    ]

    @Test(arguments: repetitive.indices) func repetitionGivesNoOffset(kind: Int) {
        let sound = Self.repetitive[kind]
        var clicked = sound
        clicked[5 * rate + 9] += 0.3
        let cases: [([Float], [String])] = [
            (sound, []), (sound.map { $0 / 2 }, []), (clicked, ["changed \(5 * rate + 9) 1"]),
            (Array(sound.dropLast(rate)), ["cut \(11 * rate) \(rate)"]),
        ]
        for (new, places) in cases {
            let found = compare(dithered(sound, seed: 1), dithered(new, seed: 2)).found
            #expect(found.relation?.offset ?? 0 == 0)
            #expect(found.places == places)
        }
    }

    @Test(arguments: repetitive.indices.dropFirst()) func repetitionKeepsItsTrueOffset(kind: Int) {
        let sound = Self.repetitive[kind]
        let found = compare(sound, silence(count: 1234) + sound).found
        #expect(found.relation?.offset == 1234)
        #expect(found.places == [])
    }

    @Test(arguments: 1...8) func otherAudioIsUnrelated(seed: Int) {
        let seconds = seed.isMultiple(of: 2) ? 0.5 : 12
        let old = lifelike(seed: seed, seconds: seconds)
        for new in [
            lifelike(seed: seed + 100, seconds: seconds), noise(count: old.count),
            silence(count: old.count),
        ] {
            let found = compare(old, new).found
            #expect(found.relation == nil)
            #expect(found.regionCount > 0)
        }
    }

    @Test func soundThatIsLostAtTheStartIsACutAndNotOnlyAnOffset() {
        let old = lifelike(seed: 5, seconds: 30)
        let found = compare(old, Array(old.dropFirst(12 * rate))).found
        #expect(found.relation?.offset == -12 * rate)
        #expect(found.places == ["cut 0 \(12 * rate)"])
    }

    /// A first-order high-pass filter at about `hertz`, which turns the phase of all that is near.
    private func highPassed(_ samples: [Float], hertz: Float) -> [Float] {
        var low: Float = 0
        return samples.map {
            low += ($0 - low) * 2 * .pi * hertz / Float(rate)
            return $0 - low
        }
    }

    @Test(arguments: 1...4) func aDCOffsetHidesNeitherTheOffsetNorTheGain(seed: Int) {
        let old = lifelike(seed: seed, seconds: 8)
        let found = compare(old, silence(count: 500) + old.map { $0 / 2 + 0.3 }).found
        #expect(found.relation?.offset == 500)
        #expect(isNear(found.relation?.gain, 0.5, within: 1e-3))
        #expect(found.regions.map(\.kind) == [.changed])
    }

    @Test(arguments: 1...4) func aFilteredOrNoisyToneGivesNoOffset(seed: Int) {
        let tone = sine(220 * Double(seed), seconds: 6, sampleRate: rate)
        func noisy(_ seed: Int) -> [Float] {
            zip(tone, noise(count: tone.count, seed: seed)).map { $0 + $1 / 20 }
        }
        #expect(compare(tone, highPassed(tone, hertz: 40)).found.relation?.offset == 0)
        #expect(compare(noisy(seed), noisy(-seed)).found.relation?.offset == 0)
    }

    @Test func whatIsBelowTheToleranceHasNoOffset() {
        var settings = ComparisonSettings()
        settings.tolerance = -40
        let faint = lifelike(seed: 1, seconds: 2).map { $0 / 100 }
        let found = compare(faint, faint.suffix(900) + faint.dropLast(900), settings: settings)
            .found
        #expect(found.relation?.offset == 0 && found.places == [])
    }

    /// Twelve words of noise, 0.6 s apart. `hurry` is how far the pace strays from that, in seconds.
    private func take(seed: Int, hurry: Double = 0, without missing: Int? = nil) -> [Float] {
        noise(count: 8 * rate, seed: seed).enumerated().map { frame, sample in
            let time = Double(frame) / Double(rate)
            let place = (time + hurry * sin(time / 2)) / 0.6
            let word = Int(place)
            let share = min((place - Double(word)) / 0.7, 1)
            let level = word >= 12 || word == missing ? 0 : 0.2 + 0.1 * Double(word % 3)
            return sample * Float(level * sin(.pi * share))
        }
    }

    @Test(arguments: 1...3) func anotherTakeHasTheSameEnvelopeUnlessAWordIsMissing(seed: Int) {
        var settings = ComparisonSettings()
        settings.envelopeTolerance = 3
        let old = take(seed: seed)
        #expect(compare(old, take(seed: -seed, hurry: 0.15), settings: settings).found.places == [])
        let word = 3 * seed
        let gap = compare(old, take(seed: -seed, hurry: 0.15, without: word), settings: settings)
        #expect(
            gap.found.regions.map { Int(Double($0.start) / Double(rate) / 0.6 + 0.2) } == [word])
    }

    @Test func theToleranceDecidesWhatCounts() {
        let old = lifelike(seed: 1, seconds: 3)
        let new = zip(old, noise(count: old.count)).map { $0 + $1 / 500 }
        var settings = ComparisonSettings()
        #expect(compare(old, new, settings: settings).found.regionCount == 1)
        settings.tolerance = -54
        #expect(compare(old, new, settings: settings).found.regionCount == 0)
    }
}
