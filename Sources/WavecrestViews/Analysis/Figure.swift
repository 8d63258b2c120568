import WavecrestDecoding
import WavecrestSignal
import WavecrestText

/// Something about audio that a check can limit.
package enum Figure: Sendable {
    case duration, sampleRate, channelCount
    case loudness, truePeak, clippedSamples, leadingSilence, trailingSilence, longestSilence

    /// As it reads at the start of a sentence.
    package var title: String {
        switch self {
        case .duration: "Duration"
        case .sampleRate: "Sample rate"
        case .channelCount: "Channel count"
        case .loudness: "Loudness"
        case .truePeak: "True peak"
        case .clippedSamples: "Clipping"
        case .leadingSilence: "Leading silence"
        case .trailingSilence: "Trailing silence"
        case .longestSilence: "Longest silence"
        }
    }

    var needsAnalysis: Bool { ![.duration, .sampleRate, .channelCount].contains(self) }

    /// A value with its unit.
    package func text(_ value: Double) -> String {
        let unit =
            switch self {
            case .duration, .leadingSilence, .trailingSilence, .longestSilence: " s"
            case .sampleRate: " Hz"
            case .channelCount: ""
            case .loudness: " LUFS"
            case .truePeak: " dBTP"
            case .clippedSamples: value == 1 ? " sample" : " samples"
            }
        return JSON.number(value).text + unit
    }

    /// The figure, rounded as `analysis` writes it. A true peak that is reported as -1 then passes
    /// a limit of -1, even if it is -0.999.
    func value(_ info: AudioInfo, _ analysis: Analysis?) -> Double? {
        let exact: Double? =
            switch self {
            case .duration: info.duration
            case .sampleRate: Double(info.sampleRate)
            case .channelCount: Double(info.channelCount)
            case .loudness: analysis?.loudness
            case .truePeak: analysis?.truePeak
            case .clippedSamples: analysis.map { Double($0.clippedSamples) }
            case .leadingSilence: analysis?.leadingSilence
            case .trailingSilence: analysis?.trailingSilence
            case .longestSilence: analysis?.longestSilence?.duration ?? 0
            }
        let scale = self == .loudness || self == .truePeak ? 100 : 1e6
        return exact.map { ($0 * scale).rounded() / scale }
    }

    /// Where the audio goes over `limit`, for the figures that have a place.
    func faults(in analysis: Analysis, over limit: Double) -> [Analysis.Stretch] {
        let range = analysis.range
        switch self {
        case .duration, .sampleRate, .channelCount, .loudness: return []
        case .truePeak: return analysis.truePeakTime.map { [.init(start: $0, end: $0)] } ?? []
        case .clippedSamples: return analysis.clips
        case .leadingSilence:
            return [.init(start: range.start, end: range.start + analysis.leadingSilence)]
        case .trailingSilence:
            return [.init(start: range.end - analysis.trailingSilence, end: range.end)]
        case .longestSilence:
            return Array(analysis.silences.filter { $0.duration > limit + 5e-7 }.prefix(100))
        }
    }
}
