import WavecrestSystem
import WavecrestWaveform

/// How far a job has come.
package struct JobProgress: Hashable, Sendable {
    static let mostAmplitudes = 1024

    /// From 0 to 1. It never falls within one job.
    package var fraction: Double
    /// The RMS of equal parts of the whole audio at true scale, zero where it is not yet decoded.
    /// There are none until decoding begins.
    package var amplitudes: [Float]

    package init(fraction: Double, amplitudes: [Float] = []) {
        (self.fraction, self.amplitudes) = (fraction, amplitudes)
    }
}

extension JobProgress: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        writer.write(fraction)
        writer.write(amplitudes)
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        fraction = try reader.read(in: 0...1)
        amplitudes = try reader.readArray()
        try reader.require(
            amplitudes.count <= Self.mostAmplitudes
                && amplitudes.allSatisfy { $0 >= 0 && $0 <= AudioBounds.largestSample })
    }
}
