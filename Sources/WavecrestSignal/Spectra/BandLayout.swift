import WavecrestBytes

/// The bands that a caller asks for, independent of any audio's sample rate.
package struct BandLayout: Hashable, Sendable {
    package static let counts = 1...32768
    package static let frequencies = 0.0...1e9

    /// Nil gives the raw bins.
    package var count: Int?
    package var scale: FrequencyScale
    /// Nil starts at 40 Hz, or lower where the bands end below that.
    package var lowest: Double?
    /// Lowered to half the sample rate.
    package var highest: Double

    package init(
        count: Int? = 32, scale: FrequencyScale = .logarithmic, lowest: Double? = nil,
        highest: Double = 16000
    ) {
        self.count = count
        self.scale = scale
        self.lowest = lowest
        self.highest = highest
    }

    /// Nil if audio at this rate holds none of the frequencies.
    package func bands(of fft: FFT, sampleRate: Int) -> FrequencyBands? {
        guard let count else { return FrequencyBands(binsOf: fft, sampleRate: sampleRate) }
        return range(sampleRate: sampleRate).flatMap {
            FrequencyBands(count: count, range: $0, scale: scale)
        }
    }

    func range(sampleRate: Int) -> ClosedRange<Double>? {
        let high = min(highest, Double(sampleRate) / 2)
        let low = lowest ?? (high > 40 ? 40 : high / 16)
        return low < high ? low...high : nil
    }
}

extension BandLayout: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        writer.write(count ?? 0)
        scale.write(to: &writer)
        writer.write(optional: lowest)
        writer.write(highest)
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        let count = try reader.read(in: 0...Self.counts.upperBound)
        self.count = count == 0 ? nil : count
        scale = try FrequencyScale(from: &reader)
        lowest = try reader.readOptional(in: Self.frequencies)
        highest = try reader.read(in: Self.frequencies)
    }
}
