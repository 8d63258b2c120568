import WavecrestBytes

/// The loudness, peaks, clipping and silences of a range of audio.
///
///     if let loudness = analysis.loudness, loudness < -24 { print("Too quiet") }
///     for silence in analysis.silences { print(silence.start, silence.duration) }
///
/// Times are seconds from the start of the audio. A figure that does not exist, such as the
/// loudness of silence, is nil.
public struct Analysis: Equatable, Sendable {
    /// A span of time, in seconds from the start of the audio.
    public struct Stretch: Equatable, Sendable, BitwiseCopyable {
        /// When it begins.
        public let start: Double
        /// When it ends.
        public let end: Double

        package init(start: Double, end: Double) {
            self.start = start
            self.end = end
        }

        /// Its length in seconds.
        public var duration: Double { end - start }
    }

    package static let loudnessSampleRates = R128Channel.sampleRates
    static let mostSilences = 100_000
    static let mostClips = 100
    /// Analyses are stored, so raise this whenever the figures or their bytes change. Version 1
    /// ends after `longestSilence`.
    private static let version: UInt8 = 2

    /// The range that was analysed.
    public let range: Stretch
    /// Integrated loudness in LUFS, by EBU R 128. It needs 400 ms above −70 LUFS.
    public let loudness: Double?
    /// How much the loudness varies, in LU, by EBU Tech 3342. It needs 3 s.
    public let loudnessRange: Double?
    /// The highest point of the wave, between samples too, in dBTP.
    public let truePeak: Double?
    /// When the true peak occurs.
    public let truePeakTime: Double?
    /// The largest sample, in dBFS.
    public let samplePeak: Double?
    /// The root mean square over all channels, in dBFS. A full-scale sine has −3.01.
    public let rms: Double?
    /// The mean sample of the channel that is furthest off centre.
    public let dcOffset: Double
    /// From −1 to 1, for two channels that both vary.
    public let stereoCorrelation: Double?
    /// The number of samples in runs of three or more at the clip threshold or above.
    public let clippedSamples: Int
    /// The first 100 passages that clip.
    public let clips: [Stretch]
    /// The seconds of silence at the start of the range.
    public let leadingSilence: Double
    /// The seconds of silence at the end of the range.
    public let trailingSilence: Double
    /// The first 100,000 silences that last at least the settings' `silenceDuration`.
    public let silences: [Stretch]
    /// The number of all such silences, listed or not.
    public let silenceCount: Int
    /// The longest of all such silences.
    public let longestSilence: Stretch?
    /// The loudness of the loudest 400 ms, in LUFS.
    public internal(set) var maxMomentaryLoudness: Double?
    /// The loudness of the loudest 3 s, in LUFS.
    public internal(set) var maxShortTermLoudness: Double?
    /// The RMS of the quietest 400 ms, in dBFS. It is nil if that is digital silence.
    public internal(set) var noiseFloor: Double?
    /// The seconds at the start whose RMS stays under the settings' `silenceThreshold` + 10 dB.
    public internal(set) var leadingRoomTone: Double?
    /// The same at the end.
    public internal(set) var trailingRoomTone: Double?
    /// Where `maxMomentaryLoudness` and `maxShortTermLoudness` are.
    package internal(set) var loudestMomentary: Stretch?
    package internal(set) var loudestShortTerm: Stretch?
    package internal(set) var loudnessCurve = LoudnessCurve()

    /// False for an analysis that was stored in version 1, which lacks all that follows
    /// `longestSilence`.
    package var isComplete: Bool { leadingRoomTone != nil }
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
        for figure in [
            maxMomentaryLoudness, maxShortTermLoudness, noiseFloor, leadingRoomTone,
            trailingRoomTone,
        ] {
            writer.write(optional: figure)
        }
        for place in [loudestMomentary, loudestShortTerm] { writer.write(place.map { [$0] } ?? []) }
        loudnessCurve.write(to: &writer)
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
        let version = try reader.read(in: 1...Self.version)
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
        guard version > 1 else { return }
        maxMomentaryLoudness = try reader.readOptional(in: decibels)
        maxShortTermLoudness = try reader.readOptional(in: decibels)
        noiseFloor = try reader.readOptional(in: decibels)
        leadingRoomTone = try reader.readOptional(in: seconds)
        trailingRoomTone = try reader.readOptional(in: seconds)
        loudestMomentary = try stretches(atMost: 1).first
        loudestShortTerm = try stretches(atMost: 1).first
        loudnessCurve = try LoudnessCurve(from: &reader)
    }
}
