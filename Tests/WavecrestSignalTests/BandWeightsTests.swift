import Testing

@testable import WavecrestSignal

struct BandWeightsTests {
    @Test func narrowBandsCostNoMoreThanTheirBins() throws {
        let fft = try #require(FFT(size: 64))
        var layout = BandLayout()
        layout.count = 32768
        let bands = try #require(layout.bands(of: fft, sampleRate: 8000))
        let weights = BandWeights(bands, fft: fft, sampleRate: 8000)
        let (measured, shares) = weights.condensed()
        #expect(measured.count < 2 * fft.binCount)

        let power = (0..<fft.binCount).map { Double($0 * 7 % 11 + 1) }
        let sums = measured.sums(of: power)
        #expect(shares.map { sums[$0.index] * Double($0.share) } == weights.sums(of: power))
    }
}
