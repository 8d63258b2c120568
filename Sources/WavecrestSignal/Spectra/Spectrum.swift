import Glibc
import WavecrestBytes
import WavecrestWaveform

/// How the power of some audio is spread over frequency.
///
///     let pitch = spectrum.peakFrequency(in: 80...1000)
///     let levels = FrequencyBands(count: 32).map(spectrum.decibels(in:))
public struct Spectrum: Equatable, Sendable {
    /// The transform that measured it.
    public let fft: FFT
    /// The audio's frames per second.
    public let sampleRate: Int
    /// The power in each bin, from 0 Hz to half the sample rate. For a full-scale sine, the
    /// bins sum to 1.
    public let power: [Double]
    /// The root mean square of the samples, which is 0.707 for a full-scale sine.
    public let amplitude: Double

    /// The level that stands for silence.
    package static let lowestDecibels = -200.0

    /// The power in each band, where a full-scale sine is 0 dB; never below −200.
    public func decibels(in bands: FrequencyBands) -> [Double] {
        BandWeights(bands, fft: fft, sampleRate: sampleRate).sums(of: power).map {
            max(10 * log10($0), Self.lowestDecibels)
        }
    }

    /// The frequency of the strongest tone in `range`, more finely than the bins are spaced.
    /// It is nil if there is none, as in silence.
    public func peakFrequency(in range: ClosedRange<Double> = 0...Double.infinity) -> Double? {
        guard range.lowerBound <= Double(sampleRate) / 2, range.upperBound >= 0 else { return nil }
        let width = Double(sampleRate) / Double(fft.size)
        func bin(_ frequency: Double) -> Int {
            Int(min(max(frequency / width, 0), Double(power.count - 1)).rounded())
        }
        // Consider only local maxima. A bin at the edge of the range may be loud merely because a
        // tone outside the range leaks into it.
        let bins = (bin(range.lowerBound)...bin(range.upperBound)).filter {
            power[$0] >= max(power[max($0 - 1, 0)], power[min($0 + 1, power.count - 1)])
        }
        guard let peak = bins.max(by: { power[$0] < power[$1] }), power[peak] > 0 else {
            return nil
        }
        var place = Double(peak)
        if peak > 0, peak < power.count - 1 {
            let side = power[peak + 1] > power[peak - 1] ? 1 : -1
            let ratio = (power[peak + side] / power[peak]).squareRoot()
            place += Double(side) * fft.window.offsetOfTone(neighborRatio: ratio)
        }
        return min(max(place * width, range.lowerBound), range.upperBound)
    }
}

extension Spectrum: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        fft.write(to: &writer)
        writer.write(sampleRate)
        writer.write(power)
        writer.write(amplitude)
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        fft = try FFT(from: &reader)
        sampleRate = try reader.read(in: AudioBounds.sampleRates)
        power = try reader.readArray()
        amplitude = try reader.read(in: 0...Double(Float.greatestFiniteMagnitude))
        try reader.require(power.count == fft.binCount && power.allSatisfy { $0 >= 0 && $0 < 1e30 })
    }
}
