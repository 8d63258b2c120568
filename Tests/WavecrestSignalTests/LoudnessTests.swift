import Glibc
import Testing
import WavecrestCEbur128
import WavecrestTestSupport

@testable import WavecrestSignal

struct LoudnessTests {
    /// Mono tones of 1 kHz, each a level in dBFS for some seconds. One channel reads 3.01 LU lower.
    func tones(_ parts: (level: Double, seconds: Int)..., sampleRate: Int = 48000) -> [Float] {
        parts.flatMap { level, seconds in
            let second = sine(1000, amplitude: amplitude(decibels: level), sampleRate: sampleRate)
            return repeatElement(second, count: seconds).reduce(into: []) { $0 += $1 }
        }
    }

    func measure(_ samples: [Float], sampleRate: Int = 48000, channelCount: Int = 1)
        -> LoudnessMeter
    {
        let meter = LoudnessMeter(
            sampleRate: sampleRate, channels: ChannelRole.usual(channelCount: channelCount))
        meter.add(samples)
        return meter
    }

    @Test(arguments: [11025, 44100, 48000, 192_000])
    func aToneReadsItsLevel(sampleRate: Int) {
        let meter = measure(tones((-20, 1), sampleRate: sampleRate), sampleRate: sampleRate)
        #expect(isNear(meter.integratedLoudness, -23, within: 0.05))
    }

    @Test func quietPartsAreGatedOut() {
        let meter = measure(tones((-72, 2), (-36, 2), (-20, 20), (-36, 2)))
        #expect(isNear(meter.integratedLoudness, -23, within: 0.1))
    }

    @Test func theRangeSpansTheLevels() {
        #expect(isNear(measure(tones((-20, 10), (-30, 10))).loudnessRange, 10, within: 0.05))
    }

    /// The 3rd and the 23rd of 24, as in Tech 3342. ffmpeg takes the 2nd, and would give 21.
    @Test func percentilesAreRankedAsInTheStandard() {
        var histogram = LoudnessHistogram()
        for level in -40 ... -17 { histogram.add(power: pow(10, Double(level) / 10)) }
        #expect(isNear(histogram.range, 20, within: 1e-6))
    }

    @Test func samplesThatAreNotFiniteCountAsSilence() {
        let tone = tones((-20, 1))
        let damaged = measure([.infinity, .nan] + tone)
        let clean = measure([0, 0] + tone)
        #expect(damaged.integratedLoudness == clean.integratedLoudness)
        #expect(damaged.truePeak == clean.truePeak)
    }

    @Test func someAudioHasNoLoudness() {
        #expect(measure(silence(count: 48000)).integratedLoudness == nil)
        #expect(measure(silence(count: 48000)).truePeak == nil)
        #expect(measure(Array(tones((0, 1)).prefix(19199))).integratedLoudness == nil)
        #expect(measure(Array(tones((0, 1)).prefix(19200))).integratedLoudness != nil)
        #expect(measure(tones((0, 2))).loudnessRange == nil)
    }

    @Test(arguments: [
        [1, 1, 1], [1, 1, 1.41, 1.41], [1, 1, 1, 1.41, 1.41], [1, 1, 1, 0, 1.41, 1.41],
        [1, 1, 1, 0, 1, 1.41, 1.41], [1, 1, 1, 0, 1, 1, 1.41, 1.41],
    ])
    func eachChannelHasItsWeight(weights: [Double]) throws {
        let tone = sine(1000, seconds: 0.5)
        let alone = try #require(measure(tone, sampleRate: 8000).integratedLoudness)
        for (channel, weight) in weights.enumerated() {
            var samples = silence(count: tone.count * weights.count)
            for frame in tone.indices { samples[frame * weights.count + channel] = tone[frame] }
            let loudness = measure(samples, sampleRate: 8000, channelCount: weights.count)
                .integratedLoudness
            #expect(
                weight == 0
                    ? loudness == nil : isNear(loudness, alone + 10 * log10(weight), within: 0.001))
        }
    }

    @Test(arguments: [(1, 1), (15, 2), (3000, 1), (4001, 64), (7919, 100), (2_822_401, 1)])
    func oddRatesAndManyChannelsAreMeasured(sampleRate: Int, channelCount: Int) {
        let meter = measure(
            noise(count: 4000 * channelCount), sampleRate: sampleRate, channelCount: channelCount)
        #expect(isNear(meter.truePeak, -3, within: 3.1))
        #expect(meter.integratedLoudness?.isFinite == (channelCount > 2 ? true : nil))
    }

    @Test func aPeakBetweenSamplesIsFound() {
        let samples = (0..<9000).map { index in
            Float(sin(Double(index) * .pi / 2 + .pi / 4) * sin(Double(index) * .pi / 9000))
        }
        let analysis = analyze(samples, sampleRate: 48000)
        #expect(isNear(analysis.samplePeak, -3.01, within: 0.01))
        #expect(isNear(analysis.truePeak, 0, within: 0.15))
        #expect(isNear(analysis.truePeakTime, 4500 / 48000, within: 0.02))
    }

    @Test(arguments: [44100, 96000, 192_000], 1...3)
    func agreesWithTheLibraryRunOverEverything(sampleRate: Int, seed: Int) {
        var samples = noise(count: 2 * sampleRate, seed: seed)
        for index in 0..<sampleRate / 2 { samples[index] *= 0.02 }
        var state = ebur128_init(
            2, UInt(sampleRate), Int32(EBUR128_MODE_I.rawValue | EBUR128_MODE_TRUE_PEAK.rawValue))
        defer { ebur128_destroy(&state) }
        ebur128_add_frames_float(state, samples, sampleRate)
        var loudness = 0.0
        var left = 0.0
        var right = 0.0
        ebur128_loudness_global(state, &loudness)
        ebur128_true_peak(state, 0, &left)
        ebur128_true_peak(state, 1, &right)

        let meter = measure(samples, sampleRate: sampleRate, channelCount: 2)
        #expect(isNear(meter.integratedLoudness, loudness, within: 0.001))
        #expect(isNear(meter.truePeak, 20 * log10(max(left, right)), within: 0.001))
    }
}
