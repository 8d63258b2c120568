import WavecrestSystem
import WavecrestWaveform

/// How far a job has come.
package struct JobProgress: Equatable, Sendable {
    static let mostAmplitudes = 1024

    /// From 0 to 1. It never falls within one job.
    package var fraction: Double
    /// An outline of the whole audio: the RMS of equal parts of it, where full scale is 1. A part
    /// that is not yet decoded is zero. The list is empty until decoding begins.
    package var amplitudes: [Float]
    /// What a `LiveJob` has measured since its last report.
    var live: LivePart?

    package init(fraction: Double, amplitudes: [Float] = []) {
        self.fraction = fraction
        self.amplitudes = amplitudes
    }
}

extension JobProgress: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        writer.write(fraction)
        writer.write(amplitudes)
        writer.write(optional: live)
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        fraction = try reader.read(in: 0...1)
        amplitudes = try reader.readArray()
        live = try reader.readOptional()
        try reader.require(
            amplitudes.count <= Self.mostAmplitudes
                && amplitudes.allSatisfy { $0 >= 0 && $0 <= AudioBounds.largestSample })
    }
}
