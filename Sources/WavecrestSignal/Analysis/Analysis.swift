import WavecrestBytes

/// The level figures of a range of audio. A figure that does not exist is nil.
///
/// Times are seconds from the start of the audio, and lengths are seconds too.
package struct Analysis: Equatable, Sendable {
    package struct Stretch: Equatable, Sendable, BitwiseCopyable {
        package let start: Double
        package let end: Double

        package init(start: Double, end: Double) {
            self.start = start
            self.end = end
        }

        package var duration: Double { end - start }
    }

    package static let loudnessSampleRates = R128Channel.sampleRates
    static let mostSilences = 100_000
    static let mostClips = 100
    /// Analyses are stored, so raise this whenever the figures or their bytes change.
    private static let version: UInt8 = 1

    package let range: Stretch
    /// LUFS and LU.
    package let loudness: Double?
    package let loudnessRange: Double?
    /// Decibels from full scale.
    package let truePeak: Double?
    package let truePeakTime: Double?
    package let samplePeak: Double?
    package let rms: Double?
    package let dcOffset: Double
    package let stereoCorrelation: Double?
    package let clippedSamples: Int
    /// The first places that clip.
    package let clips: [Stretch]
    package let leadingSilence: Double
    package let trailingSilence: Double
    /// The first silences, of `silenceCount`.
    package let silences: [Stretch]
    package let silenceCount: Int
    package let longestSilence: Stretch?
}

extension Analysis: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        writer.write(Self.version)
        writer.write([range])
        for figure in [loudness, loudnessRange, truePeak, truePeakTime, samplePeak, rms] {
            writer.write(optional: figure)
        }
        writer.write(dcOffset)
        writer.write(optional: stereoCorrelation)
        writer.write(clippedSamples)
        writer.write(clips)
        writer.write(leadingSilence)
        writer.write(trailingSilence)
        writer.write(silences)
        writer.write(silenceCount)
        writer.write(longestSilence.map { [$0] } ?? [])
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        let decibels = -1000.0...1000.0
        let seconds = 0.0...1e13
        func stretches(atMost count: Int) throws(MalformedBytes) -> [Stretch] {
            let list = try reader.readArray(of: Stretch.self)
            try reader.require(list.count <= count)
            try reader.require(
                list.allSatisfy {
                    $0.start >= 0 && $0.start <= $0.end && $0.end <= seconds.upperBound
                })
            return list
        }
        try reader.require(try reader.read(UInt8.self) == Self.version)
        guard let range = try stretches(atMost: 1).first else { throw MalformedBytes() }
        self.range = range
        loudness = try reader.readOptional(in: decibels)
        loudnessRange = try reader.readOptional(in: decibels)
        truePeak = try reader.readOptional(in: decibels)
        truePeakTime = try reader.readOptional(in: seconds)
        samplePeak = try reader.readOptional(in: decibels)
        rms = try reader.readOptional(in: decibels)
        dcOffset = try reader.read(in: -1e15...1e15)
        stereoCorrelation = try reader.readOptional(in: -1...1)
        clippedSamples = try reader.read(in: 0...1 << 52)
        clips = try stretches(atMost: Self.mostClips)
        leadingSilence = try reader.read(in: seconds)
        trailingSilence = try reader.read(in: seconds)
        silences = try stretches(atMost: Self.mostSilences)
        silenceCount = try reader.read(in: silences.count...1 << 52)
        longestSilence = try stretches(atMost: 1).first
    }
}
