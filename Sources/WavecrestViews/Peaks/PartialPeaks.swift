import WavecrestDecoding
import WavecrestSchemas

/// The native `peaks` of audio that is not all known. What is not known is left out.
struct PartialPeaks: JSONObject {
    let audio: PartialAudio
    let start: Double
    /// Nil if nothing is known, and no end was asked for.
    let end: Double?
    let levels: NativePeaks
    /// The stretches that have not been measured, and read as silence.
    let gaps: [TimeSpan]?

    init(_ levels: NativePeaks, of excerpt: Excerpt, _ audio: PartialAudio) {
        self.audio = audio
        self.levels = levels
        start = excerpt.start
        end = audio.known == nil ? excerpt.range.end : excerpt.end
        gaps =
            audio.known.map { $0.gaps(in: excerpt.frames).map(excerpt.info.span) }
            ?? end.map { [TimeSpan(start: excerpt.start, end: $0)] }
    }

    /// The likely length of a file, or the length of a live stream so far.
    private var duration: Double? {
        let isKnown = audio.known.map { $0.expectedFrames != nil || audio.liveSeconds != nil }
        return isKnown == true ? audio.likelyInfo.duration : nil
    }

    static let schemaName = "PartialPeaks"
    static let members: [Member<Self>] = [
        Member("complete", .boolean) { _ in false },
        .optional("live", .boolean) { $0.audio.liveSeconds == nil ? nil : !$0.audio.hasEnded },
        .optional("stage", .string) { $0.audio.progress?.stage },
        .optional("progress", .number(decimals: 4)) { $0.audio.progress?.fraction },
        .optional("duration", .number, \.duration),
        .optional("sampleRate", .integer, \.audio.known?.info.sampleRate),
        .optional("channelCount", .integer, \.audio.known?.info.channelCount),
        Member("start", .number, \.start),
        .optional("end", .number, \.end),
        Member("amplitudes", .numbers, \.levels.amplitudes),
        Member("peaks", .numbers, \.levels.peaks),
        .optional("channels", .list(ChannelPeaks.encoding), \.levels.channels),
        .optional("gaps", .list(TimeSpan.encoding), \.gaps),
    ]
}

/// Another client's format, made from audio that is not all known.
struct Incomplete<Body: JSONObject>: JSONObject {
    let body: Body

    static var schemaName: String { "Incomplete" + Body.schemaName }
    static var members: [Member<Self>] {
        [Member("complete", .boolean) { _ in false }, .inline { $0.body }]
    }
}

/// Stands for another client's format while not even the rate or the length is known.
struct NoPeaks: JSONObject {
    static let schemaName = "Peaks"
    static let members: [Member<Self>] = []
}
