import WavecrestDecoding
import WavecrestSignal
import WavecrestText

/// What a check has found out about some audio. A part that no limit needs is nil.
struct Facts: Sendable {
    let info: AudioInfo
    let analysis: Analysis?
    let encoding: AudioEncoding?
}

/// Something about audio that a check can limit.
package enum Figure: Sendable {
    case duration, sampleRate, channelCount, bitDepth, bitRate
    case loudness, momentaryLoudness, shortTermLoudness, loudnessRange
    case truePeak, samplePeak, shortClipPeak, rms, noiseFloor, dcOffset, clippedSamples
    case leadingSilence, trailingSilence, longestSilence, leadingRoomTone, trailingRoomTone

    /// What has to be measured to know a figure.
    enum Source {
        case info, encoding, analysis
        /// An analysis that `isComplete`.
        case completeAnalysis
    }

    private var row: (title: String, unit: String, source: Source) {
        switch self {
        case .duration: ("Duration", " s", .info)
        case .sampleRate: ("Sample rate", " Hz", .info)
        case .channelCount: ("Channel count", "", .info)
        case .bitDepth: ("Bit depth", " bits", .encoding)
        case .bitRate: ("Bit rate", " kbit/s", .encoding)
        case .loudness: ("Loudness", " LUFS", .analysis)
        case .momentaryLoudness: ("Momentary loudness", " LUFS", .completeAnalysis)
        case .shortTermLoudness: ("Short-term loudness", " LUFS", .completeAnalysis)
        case .loudnessRange: ("Loudness range", " LU", .analysis)
        case .truePeak: ("True peak", " dBTP", .analysis)
        case .samplePeak: ("Sample peak", " dBFS", .analysis)
        case .shortClipPeak: ("Short clip's peak", " dBFS", .analysis)
        case .rms: ("RMS", " dBFS", .analysis)
        case .noiseFloor: ("Noise floor", " dBFS", .completeAnalysis)
        case .dcOffset: ("DC offset", "", .analysis)
        case .clippedSamples: ("Clipping", " samples", .analysis)
        case .leadingSilence: ("Leading silence", " s", .analysis)
        case .trailingSilence: ("Trailing silence", " s", .analysis)
        case .longestSilence: ("Longest silence", " s", .analysis)
        case .leadingRoomTone: ("Leading room tone", " s", .completeAnalysis)
        case .trailingRoomTone: ("Trailing room tone", " s", .completeAnalysis)
        }
    }

    /// As it reads at the start of a sentence.
    package var title: String { row.title }
    /// As it reads within a sentence.
    var noun: String { self == .rms || self == .dcOffset ? title : title.lowercased() }
    var source: Source { row.source }

    /// Whether a gain of 1 dB raises it by 1.
    var followsGain: Bool { [" LUFS", " dBTP", " dBFS"].contains(row.unit) }

    /// Whether it is one of those that the picture of loudness over time explains.
    package var isLoudness: Bool { row.unit.hasPrefix(" LU") }

    /// A value with its unit.
    package func text(_ value: Double) -> String {
        if self == .clippedSamples && value == 1 { return "1 sample" }
        return JSON.number(self == .bitRate ? value / 1000 : value).text + row.unit
    }

    /// The figure, rounded as `analysis` writes it. A true peak that is reported as -1 then passes
    /// a limit of -1, even if it is -0.999.
    func value(in facts: Facts) -> Double? {
        let analysis = facts.analysis
        let exact: Double? =
            switch self {
            case .duration: facts.info.duration
            case .sampleRate: Double(facts.info.sampleRate)
            case .channelCount: Double(facts.info.channelCount)
            case .bitDepth: facts.encoding?.bitDepth.map(Double.init)
            case .bitRate: facts.encoding?.bitRate.map(Double.init)
            case .loudness: analysis?.loudness
            case .momentaryLoudness: analysis?.maxMomentaryLoudness
            case .shortTermLoudness: analysis?.maxShortTermLoudness
            case .loudnessRange: analysis?.loudnessRange
            case .truePeak: analysis?.truePeak
            case .samplePeak, .shortClipPeak: analysis?.samplePeak
            case .rms: analysis?.rms
            case .noiseFloor: analysis?.noiseFloor
            case .dcOffset: analysis.map { abs($0.dcOffset) }
            case .clippedSamples: analysis.map { Double($0.clippedSamples) }
            case .leadingSilence: analysis?.leadingSilence
            case .trailingSilence: analysis?.trailingSilence
            case .longestSilence: analysis?.longestSilence?.duration ?? 0
            case .leadingRoomTone: analysis?.leadingRoomTone
            case .trailingRoomTone: analysis?.trailingRoomTone
            }
        let scale = followsGain || self == .loudnessRange ? 100 : 1e6
        return exact.map { ($0 * scale).rounded() / scale }
    }

    /// Completes "…, but", for audio that does not have this figure.
    func whyMissing(in facts: Facts) -> String {
        let duration = facts.analysis?.range.duration ?? 0
        return switch self {
        case .bitDepth: "lossy audio has none"
        case .bitRate where facts.encoding?.bitDepth != nil: "lossless audio has none"
        case .bitRate: "the file does not state one"
        case _ where !isLoudness: "the audio is silent"
        case _ where !Analysis.loudnessSampleRates.contains(facts.info.sampleRate):
            "it is not defined at a sample rate of \(facts.info.sampleRate) Hz"
        case .loudnessRange where duration < 3: "audio shorter than 3 s has none"
        case _ where duration < 0.4: "audio shorter than 400 ms has none"
        default: "the audio is silent, or stays under -70 LUFS"
        }
    }

    /// Where the audio goes over `limit`, for the figures that have a place.
    func faults(in analysis: Analysis, over limit: Double) -> [Analysis.Stretch] {
        let range = analysis.range
        func first(_ seconds: Double?) -> [Analysis.Stretch] {
            [.init(start: range.start, end: range.start + (seconds ?? 0))]
        }
        func last(_ seconds: Double?) -> [Analysis.Stretch] {
            [.init(start: range.end - (seconds ?? 0), end: range.end)]
        }
        return switch self {
        case .truePeak: analysis.truePeakTime.map { [.init(start: $0, end: $0)] } ?? []
        case .momentaryLoudness: analysis.loudestMomentary.map { [$0] } ?? []
        case .shortTermLoudness: analysis.loudestShortTerm.map { [$0] } ?? []
        case .clippedSamples: analysis.clips
        case .leadingSilence: first(analysis.leadingSilence)
        case .trailingSilence: last(analysis.trailingSilence)
        case .leadingRoomTone: first(analysis.leadingRoomTone)
        case .trailingRoomTone: last(analysis.trailingRoomTone)
        case .longestSilence:
            Array(analysis.silences.filter { $0.duration > limit + 5e-7 }.prefix(100))
        default: []
        }
    }
}
