import WavecrestDecoding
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

    static let all = [
        Limit("minDuration", .least, .duration, .time, "The shortest that the audio may be."),
        Limit("maxDuration", .most, .duration, .time, "The longest that the audio may be."),
        Limit(
            "minLoudness", .least, .loudness, loudness, "The lowest integrated loudness, in LUFS."),
        Limit(
            "maxLoudness", .most, .loudness, loudness, "The highest integrated loudness, in LUFS."),
        Limit("maxTruePeak", .most, .truePeak, level, "The highest true peak, in dBTP."),
        Limit(
            "maxClippedSamples", .most, .clippedSamples, whole(0...1_000_000_000_000),
            "How many samples may be clipped."),
        Limit(
            "maxLeadingSilence", .most, .leadingSilence, .time, "The longest silence at the start."),
        Limit(
            "maxTrailingSilence", .most, .trailingSilence, .time, "The longest silence at the end."),
        Limit("maxSilence", .most, .longestSilence, .time, "The longest silence anywhere."),
        Limit(
            "sampleRate", .exact, .sampleRate, whole(1...10_000_000),
            "The sample rate that the audio must have, in Hz."),
        Limit(
            "channelCount", .exact, .channelCount, whole(1...1024),
            "The number of channels that the audio must have."),
    ]

    private static let level = ValueKind.number(-200...200)
    /// Never positive: `maxLoudness=16`, a slip for -16, would let everything pass.
    private static let loudness = ValueKind.number(-200...0)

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

    func judge(_ info: AudioInfo, _ analysis: Analysis?, against limit: Double) -> Verdict {
        let actual = figure.value(info, analysis)
        var verdict = Verdict(
            name: option.name, comparison: .figure(self, limit: limit, actual: actual))
        guard let actual else {
            if bound == .least {
                verdict.failure =
                    "\(figure.title) must be \(text(limit)), but \(Self.whyNoLoudness(info, analysis))."
            }
            return verdict
        }
        if bound != .most && actual < limit || bound != .least && actual > limit {
            verdict.failure =
                "\(figure.title) is \(figure.text(actual)), and must be \(text(limit))."
            verdict.faults =
                analysis.map { figure.faults(in: $0, over: limit).map(TimeSpan.init) } ?? []
        }
        return verdict
    }

    private static func whyNoLoudness(_ info: AudioInfo, _ analysis: Analysis?) -> String {
        if !Analysis.loudnessSampleRates.contains(info.sampleRate) {
            "it is not defined at a sample rate of \(info.sampleRate) Hz"
        } else if let analysis, analysis.range.duration < 0.4 {
            "audio shorter than 400 ms has none"
        } else {
            "the audio is silent, or stays under -70 LUFS"
        }
    }
}
