import Glibc
import Testing
import WavecrestSignal
import WavecrestTestSupport

struct FFTTests {
    @Test(arguments: 6...16)
    func agreesWithAPlainDFT(exponent: Int) throws {
        let size = 1 << exponent
        let samples = noise(count: size, seed: exponent)
        let fft = try #require(FFT(size: size, window: .rectangular))
        let power = fft.spectrum(of: samples, sampleRate: 8000).power
        // Every bin of the small sizes; of the large, an odd stride and the special ones.
        let bins = Array(stride(from: 1, to: size / 2, by: (size * size) >> 19 | 1))
        for bin in bins + [0, size / 4, size / 3, size / 2 - 1, size / 2] {
            var real = 0.0
            var imaginary = 0.0
            var index = 0
            while index < size {
                let angle = 2 * Double.pi * Double(bin * index % size) / Double(size)
                real += Double(samples[index]) * cos(angle)
                imaginary += Double(samples[index]) * sin(angle)
                index += 1
            }
            let sides = bin == 0 || bin == size / 2 ? 2.0 : 4
            let expected = sides * (real * real + imaginary * imaginary) / Double(size * size)
            #expect(isNear(power[bin], expected, within: 1e-5 / Double(size)), "bin \(bin)")
        }
        let meanSquare = samples.reduce(0) { $0 + Double($1 * $1) } / Double(size)
        #expect(isNear(power.reduce(0, +), 2 * meanSquare, within: 1e-6))
    }

    @Test(arguments: [0, -64, 32, 100, 131_072])
    func refusesOtherSizes(size: Int) {
        #expect(FFT(size: size) == nil)
    }

    @Test func allocatesNothingForEachWindow() {
        let samples = noise(count: 2 * 100 * 512)
        let frames = 0..<samples.count
        let spectrum = SpectrumPlan(
            fft: .standard, over: frames, sampleRate: 44100, channelCount: 2
        )
        .meter(from: 0)
        let layout = SpectrogramLayout(columnCount: 1, bands: BandLayout(), fft: .standard)
        let spectrogram = SpectrogramPlan(layout, over: frames, sampleRate: 44100, channelCount: 2)?
            .meter(from: 0)
        samples.withUnsafeBufferPointer { samples in
            #expect(allocations { spectrum.append(samples) } == 0)
            #expect(allocations { spectrogram!.append(samples) } == 0)
        }
    }
}
