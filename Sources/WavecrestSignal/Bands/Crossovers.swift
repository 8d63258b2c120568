import WavecrestBytes

/// The two frequencies, in hertz, that divide sound into lows, mids and highs.
package struct Crossovers: Hashable, Sendable {
    package static let hertz = 20.0...20_000.0
    /// A kick drum and a bass lie below the first. Cymbals and the hiss of speech lie above the
    /// second.
    package static let standard = Crossovers(checkedLow: 250, high: 2500)

    package let low: Double
    package let high: Double

    /// Nil unless both lie in `hertz`, and `low` is the lower.
    package init?(low: Double, high: Double) {
        guard Self.hertz.contains(low), Self.hertz.contains(high), low < high else { return nil }
        self.init(checkedLow: low, high: high)
    }

    private init(checkedLow low: Double, high: Double) {
        self.low = low
        self.high = high
    }

    /// How many frames the filters need before they have forgotten that they started from silence.
    package func settlingFrames(sampleRate: Int) -> Int { Int(6 * Double(sampleRate) / low) }
}

extension Crossovers: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        writer.write(low)
        writer.write(high)
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        guard let valid = Self(low: try reader.read(), high: try reader.read()) else {
            throw MalformedBytes()
        }
        self = valid
    }
}
