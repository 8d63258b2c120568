import Glibc
import Testing
import WavecrestBytes
import WavecrestSignal
import WavecrestTestSupport

struct SpectrumTests {
    static let windows: [WindowFunction] = [.hann, .hamming, .blackmanHarris, .rectangular]

    @Test(arguments: [8000, 44100, 48000, 192_000], windows)
    func aToneHasItsLevelAndFrequency(sampleRate: Int, window: WindowFunction) throws {
        let fft = try #require(FFT(window: window))
        let width = Double(sampleRate) / 1024
        for (bin, level) in [(16.0, 0.0), (37.3, -20), (60.5, -60)] {
            let samples = sine(
                bin * width, amplitude: amplitude(decibels: level),
                seconds: 8192 / Double(sampleRate), sampleRate: sampleRate)
            let spectrum = fft.spectrum(of: samples, sampleRate: sampleRate)
            #expect(isNear(spectrum.peakFrequency(), bin * width, within: 0.02 * width))
            #expect(isNear(20 * log10(spectrum.amplitude), level - 3.01, within: 0.02))
            for scale in [FrequencyScale.linear, .logarithmic, .mel] {
                let bands = try #require(
                    BandLayout(scale: scale).bands(of: fft, sampleRate: sampleRate))
                let levels = spectrum.decibels(in: bands)
                #expect(isNear(total(ofDecibels: levels), level, within: 0.05))
                let loudest = try #require(levels.indices.max { levels[$0] < levels[$1] })
                #expect(
                    (bands.edges[loudest] / width - 1...bands.edges[loudest + 1] / width + 1) ~= bin
                )
            }
        }
    }

    @Test func thereIsNoToneAboveHalfTheSampleRate() {
        let samples: [Float] = (0..<1024).map { $0.isMultiple(of: 2) ? 1 : -1 }
        let spectrum = FFT.standard.spectrum(of: samples, sampleRate: 8000)
        #expect(spectrum.peakFrequency() == 4000)
        #expect(spectrum.peakFrequency(in: 5000...6000) == nil)
    }

    @Test func bandsShareBinsInProportion() throws {
        // A click in the middle of a window has the same power at every frequency.
        let click = silence(count: 512) + [1] + silence(count: 511)
        let spectrum = FFT.standard.spectrum(of: click, sampleRate: 192_000)
        let bands = try #require(FrequencyBands(count: 300, range: 1...96000))
        let perHertz = spectrum.power.reduce(0, +) / 96000
        for (index, level) in spectrum.decibels(in: bands).enumerated() {
            let width = bands.edges[index + 1] - bands.edges[index]
            #expect(isNear(level, 10 * log10(width * perHertz), within: 0.001))
        }
    }

    @Test func rawBinsAreTheirOwnBands() {
        let spectrum = FFT.standard.spectrum(of: noise(count: 4000), sampleRate: 44100)
        let levels = spectrum.decibels(in: FrequencyBands(binsOf: .standard, sampleRate: 44100))
        #expect(levels.count == 513)
        #expect(zip(levels, spectrum.power).allSatisfy { abs($0 - 10 * log10($1)) < 1e-4 })
    }

    @Test func channelsInOppositePhaseDoNotCancel() {
        let left = sine(1000, amplitude: 1)
        let spectrum = FFT.standard.spectrum(
            of: interleaved(left, left.map { -$0 }), sampleRate: 8000, channelCount: 2)
        #expect(isNear(spectrum.power.reduce(0, +), 1, within: 0.001))
    }

    @Test(arguments: [[], [0.5], silence(count: 5000), [.nan, .infinity, 3e38, -3e38, 1e-37]])
    func everyInputGivesFiniteNumbers(samples: [Float]) throws {
        let spectrum = FFT.standard.spectrum(of: samples, sampleRate: 44100)
        let levels = spectrum.decibels(in: try #require(FrequencyBands()))
        #expect(levels.allSatisfy { $0.isFinite && $0 >= -200 })
        #expect(try Spectrum(bytes: spectrum.bytes) == spectrum)
    }

    @Test func anInstantIsOneCentredWindow() {
        let samples = noise(count: 9000)
        let plan = SpectrumPlan(fft: .standard, at: 5000, sampleRate: 8000, channelCount: 1)
        #expect(plan.frames == 4488..<5512)
        let spectrum = plan.join(
            segments(of: samples, channelCount: 1, cuts: [4488, 5512], sink: plan.meter))
        #expect(
            spectrum.power
                == FFT.standard.spectrum(of: Array(samples[plan.frames]), sampleRate: 8000).power)
    }

    @Test func segmentsGiveWhatOnePassGives() {
        let samples = noise(count: 2 * 30000)
        let plan = SpectrumPlan(fft: .standard, over: 0..<30000, sampleRate: 8000, channelCount: 2)
        let cuts = [0, 3, 700, 900, 17001, 29990, 30000]
        let joined = plan.join(segments(of: samples, channelCount: 2, cuts: cuts, sink: plan.meter))
        let whole = FFT.standard.spectrum(of: samples, sampleRate: 8000, channelCount: 2)
        #expect(zip(joined.power, whole.power).allSatisfy { abs($0 / $1 - 1) < 1e-5 })
        #expect(isNear(joined.amplitude, whole.amplitude, within: 1e-9))
    }

    @Test func bandsStayWithinWhatTheRateHolds() {
        #expect(BandLayout().bands(of: .standard, sampleRate: 8000)?.range == 40...4000)
        #expect(BandLayout().bands(of: .standard, sampleRate: 64)?.range == 2...32)
        #expect(BandLayout(lowest: 4000).bands(of: .standard, sampleRate: 8000) == nil)
        #expect(FrequencyBands(range: 0...100) == nil)
    }

    @Test func aWorkersNaNIsRefused() {
        var bytes = FFT.standard.spectrum(of: [1], sampleRate: 8000).bytes
        bytes.replaceSubrange(40..<48, with: repeatElement(0xFF, count: 8))
        #expect(throws: MalformedBytes()) { try Spectrum(bytes: bytes) }
    }
}
