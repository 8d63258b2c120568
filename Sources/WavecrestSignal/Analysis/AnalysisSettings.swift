import WavecrestBytes

/// What counts as clipping and as silence.
package struct AnalysisSettings: Hashable, Sendable {
    package static let thresholds = -200.0...24.0
    package static let silenceDurations = 0.001...1_000_000.0

    /// In dBFS.
    package var clipThreshold = -0.001
    package var silenceThreshold = -60.0
    /// In seconds.
    package var silenceDuration = 0.5

    package init() {}
}

extension AnalysisSettings: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        for number in [clipThreshold, silenceThreshold, silenceDuration] { writer.write(number) }
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        clipThreshold = try reader.read(in: Self.thresholds)
        silenceThreshold = try reader.read(in: Self.thresholds)
        silenceDuration = try reader.read(in: Self.silenceDurations)
    }
}
