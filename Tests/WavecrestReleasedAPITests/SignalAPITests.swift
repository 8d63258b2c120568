import Glibc
import Testing
import WavecrestSignal

struct SignalAPITests {
    /// Four seconds of a full-scale 1 kHz sine at 16 kHz.
    private let tone = (0..<64000).map { Float(sin(Double($0) * .pi / 8)) }

    @Test func anFFTGivesASpectrum() throws {
        let windows: [WindowFunction] = [.hann, .hamming, .blackmanHarris, .rectangular]
        #expect(Set(windows).count == 4)
        #expect(FFT()?.size == 1024)
        #expect(FFT(size: 1000) == nil)

        let fft: FFT = try #require(FFT(size: 256, window: .hamming))
        let sizes: [Int] = [fft.size, fft.binCount]
        #expect(sizes == [256, 129])
        #expect(fft.window == WindowFunction.hamming)

        let spectrum: Spectrum = fft.spectrum(of: tone, sampleRate: 16000)
        let power: [Double] = spectrum.power
        let amplitude: Double = spectrum.amplitude
        let peak: Double? = spectrum.peakFrequency()
        let sampleRate: Int = spectrum.sampleRate
        #expect(spectrum == fft.spectrum(of: tone, sampleRate: 16000, channelCount: 1))
        #expect(spectrum.fft == fft)
        #expect(sampleRate == 16000)
        #expect(power.count == 129)
        #expect(abs(amplitude - 0.707) < 0.01)
        #expect(abs(try #require(peak) - 1000) < 1)
        #expect(spectrum.peakFrequency(in: 500.0...2000.0) == peak)

        let bands = try #require(FrequencyBands(count: 1, range: 0.0...8000.0, scale: .linear))
        let decibels: [Double] = spectrum.decibels(in: bands)
        #expect(abs(decibels[0]) < 0.1)
        requireValue(FFT.self)
        requireValue(WindowFunction.self)
        requireSendable(Spectrum.self)
    }

    @Test func bandsCutARange() throws {
        let scales: [FrequencyScale] = [.linear, .logarithmic, .mel]
        #expect(Set(scales).count == 3)
        let bands: FrequencyBands = try #require(FrequencyBands())
        let edges: [Double] = bands.edges
        let centers: [Double] = bands.centers
        let count: Int = bands.count
        #expect([count, centers.count, edges.count] == [32, 32, 33])
        #expect([edges[0], edges[32]] == [40, 16000])
        requireValue(FrequencyBands.self)
        requireValue(FrequencyScale.self)
    }

    @Test func aMeterGivesLoudness() throws {
        let roles: [ChannelRole] = [.main, .surround, .lowFrequency]
        #expect(Set(ChannelRole.usual(channelCount: 6)) == Set(roles))
        let meter = LoudnessMeter(sampleRate: 16000, channels: [.main])
        meter.add(tone)
        let loudness: Double? = meter.integratedLoudness
        let range: Double? = meter.loudnessRange
        let truePeak: Double? = meter.truePeak
        #expect(abs(try #require(loudness) + 3) < 0.2)
        #expect(try #require(range) < 0.2)
        #expect(abs(try #require(truePeak)) < 0.2)
        requireValue(ChannelRole.self)
    }
}
