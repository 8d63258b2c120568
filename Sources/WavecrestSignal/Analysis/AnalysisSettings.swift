import WavecrestBytes

/// What counts as clipping and as silence.
///
///     let settings = AnalysisSettings(silenceThreshold: -50, silenceDuration: 2)
public struct AnalysisSettings: Hashable, Sendable {
    package static let thresholds = -200.0...24.0
    package static let silenceDurations = 0.001...1_000_000.0

    /// Three samples in a row at this many dBFS or above count as clipped. From −200 to 24.
    public var clipThreshold: Double
    /// Audio is silent while every channel stays under this many dBFS. From −200 to 24.
    public var silenceThreshold: Double
    /// The shortest silence that is listed, in seconds. From 0.001 to 1,000,000.
    public var silenceDuration: Double

    /// The defaults are those of `wavecrest analysis`.
    public init(
        clipThreshold: Double = -0.001, silenceThreshold: Double = -60,
        silenceDuration: Double = 0.5
    ) {
        self.clipThreshold = clipThreshold
        self.silenceThreshold = silenceThreshold
        self.silenceDuration = silenceDuration
    }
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
