import WavecrestOptions
import WavecrestSignal

/// An option of `check` that bounds one figure.
package struct Limit: Sendable {
    enum Bound: String {
        case least = "at least"
        case most = "at most"
        case exact = "exactly"
    }

    let option: Option<Double>
    package let figure: Figure
    let bound: Bound

    /// A minimum comes just before the maximum of its figure.
    static let all = [
        Limit("minDuration", .least, .duration, .time, "The shortest that the audio may be."),
        Limit("maxDuration", .most, .duration, .time, "The longest that the audio may be."),
        Limit(
            "minLoudness", .least, .loudness, loudness, "The lowest integrated loudness, in LUFS."),
        Limit(
            "maxLoudness", .most, .loudness, loudness, "The highest integrated loudness, in LUFS."),
        Limit(
            "maxMomentaryLoudness", .most, .momentaryLoudness, loudness,
            "The highest loudness of any 400 ms, in LUFS."),
        Limit(
            "maxShortTermLoudness", .most, .shortTermLoudness, loudness,
            "The highest loudness of any 3 s, in LUFS."),
        Limit(
            "minLoudnessRange", .least, .loudnessRange, spread, "The least loudness range, in LU."),
        Limit(
            "maxLoudnessRange", .most, .loudnessRange, spread, "The most loudness range, in LU."),
        Limit("minRms", .least, .rms, loudness, "The lowest RMS, in dBFS."),
        Limit("maxRms", .most, .rms, loudness, "The highest RMS, in dBFS."),
        Limit("maxTruePeak", .most, .truePeak, level, "The highest true peak, in dBTP."),
        Limit("minSamplePeak", .least, .samplePeak, loudness, "The lowest sample peak, in dBFS."),
        Limit("maxSamplePeak", .most, .samplePeak, loudness, "The highest sample peak, in dBFS."),
        Limit(
            "minShortClipPeak", .least, .shortClipPeak, loudness,
            "The lowest sample peak of a clip too short to have a loudness, in dBFS."),
        Limit(
            "maxShortClipPeak", .most, .shortClipPeak, loudness,
            "The highest sample peak of a clip too short to have a loudness, in dBFS."),
        Limit(
            "maxNoiseFloor", .most, .noiseFloor, loudness,
            "The highest RMS of the quietest 400 ms, in dBFS."),
        Limit(
            "maxDcOffset", .most, .dcOffset, .number(0...1),
            "The largest DC offset either way, where 1 is full scale."),
        Limit(
            "maxClippedSamples", .most, .clippedSamples, whole(0...1_000_000_000_000),
            "How many samples may be clipped."),
        Limit(
            "maxLeadingSilence", .most, .leadingSilence, .time, "The longest silence at the start."),
        Limit(
            "maxTrailingSilence", .most, .trailingSilence, .time, "The longest silence at the end."),
        Limit("maxSilence", .most, .longestSilence, .time, "The longest silence anywhere."),
        Limit(
            "minLeadingRoomTone", .least, .leadingRoomTone, .time,
            "The shortest room tone at the start."),
        Limit(
            "maxLeadingRoomTone", .most, .leadingRoomTone, .time,
            "The longest room tone at the start."),
        Limit(
            "minTrailingRoomTone", .least, .trailingRoomTone, .time,
            "The shortest room tone at the end."),
        Limit(
            "maxTrailingRoomTone", .most, .trailingRoomTone, .time,
            "The longest room tone at the end."),
        Limit(
            "sampleRate", .exact, .sampleRate, whole(1...10_000_000),
            "The sample rate that the audio must have, in Hz."),
        Limit(
            "channelCount", .exact, .channelCount, whole(1...1024),
            "The number of channels that the audio must have."),
        Limit(
            "minBitDepth", .least, .bitDepth, whole(1...64),
            "The fewest bits in a sample of lossless audio."),
        Limit(
            "bitDepth", .exact, .bitDepth, whole(1...64),
            "The bits in a sample that lossless audio must have."),
        Limit("minBitRate", .least, .bitRate, rate, "The lowest mean bit rate of lossy audio."),
        Limit("maxBitRate", .most, .bitRate, rate, "The highest mean bit rate of lossy audio."),
    ]

    private static let level = ValueKind.number(-200...200)
    /// Never positive: `maxLoudness=16`, a slip for -16, would let everything pass.
    private static let loudness = ValueKind.number(-200...0)
    private static let spread = ValueKind.number(0...100)
    /// `minBitRate=192`, a slip for 192k, would let everything pass.
    private static let rate = ValueKind<Double>(
        expected: "bits a second, such as 192k or 192000", schema: .text("RATE", example: "192k")
    ) { text in
        let isKilo = text.lowercased().hasSuffix("k")
        let number = whole(0...100_000_000).parse(isKilo ? String(text.dropLast()) : text)
        return number.map { isKilo ? $0 * 1000 : $0 }.flatMap { $0 == 0 || $0 >= 1000 ? $0 : nil }
    }

    private static func whole(_ range: ClosedRange<Int>) -> ValueKind<Double> {
        let kind = ValueKind.integer(range)
        return ValueKind(expected: kind.expected, schema: kind.schema) {
            kind.parse($0).map(Double.init)
        }
    }

    private init(
        _ name: String, _ bound: Bound, _ figure: Figure, _ kind: ValueKind<Double>, _ help: String
    ) {
        option = Option(name, kind, help)
        self.figure = figure
        self.bound = bound
    }

    /// Such as "at most -1 dBTP".
    package func text(_ limit: Double) -> String { "\(bound.rawValue) \(figure.text(limit))" }

    func judge(_ facts: Facts, against limit: Double) -> Verdict {
        let actual = figure.value(in: facts)
        var verdict = Verdict(
            name: option.name, comparison: .figure(self, limit: limit, actual: actual))
        guard let actual else {
            // A minimum of 0 asks for nothing, unless it is a level. `minBitRate=0` lets a WAV pass.
            let failsMinimum = bound != .most && (limit != 0 || figure.followsGain)
            // Lossy audio does have a bit rate, so one that is unknown may be too high.
            let isUnknown = figure == .bitRate && facts.encoding?.bitDepth == nil
            if failsMinimum || bound == .most && isUnknown {
                verdict.failure =
                    "\(figure.title) must be \(text(limit)), but \(figure.whyMissing(in: facts))."
            }
            return verdict
        }
        if bound != .most && actual < limit || bound != .least && actual > limit {
            verdict.failure =
                "\(figure.title) is \(figure.text(actual)), and must be \(text(limit))."
            if actual > limit, let analysis = facts.analysis {
                verdict.faults = figure.faults(in: analysis, over: limit).map(TimeSpan.init)
            }
        }
        return verdict
    }
}
