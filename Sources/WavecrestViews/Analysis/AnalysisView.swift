import WavecrestDecoding
import WavecrestOptions
import WavecrestSignal
import WavecrestText
import WavecrestWaveform

/// Loudness, peaks, clipping and silences.
package struct AnalysisView: View {
    package let name = "analysis"
    package let purpose = "Loudness, peaks, clipping and silences, as JSON."
    package let mediaType = "application/json"
    package let options = TimeRange.options + AnalysisSettings.options

    package init() {}

    package func plan(_ options: Options) throws(OptionError) -> Plan {
        let (range, settings) = (try TimeRange(options), try AnalysisSettings(options))
        return Plan { audio in
            let (info, analysis) = try await audio.analysis(of: range, settings: settings)
            return Output(audio.reply(info, analysis.members).bytes, warnings: info.warnings)
        }
    }
}

extension Audio {
    func analysis(of range: TimeRange, settings: AnalysisSettings) async throws
        -> (info: AudioInfo, analysis: Analysis)
    {
        _ = try knownInfo?.frames(in: range)
        let measured = try await remembered(AnalysisJob(settings, of: passage(range)))
        _ = try measured.info.frames(in: range)
        return (measured.info, try measured.result())
    }
}

extension Analysis {
    fileprivate var members: [JSON.Member] {
        [
            ("start", .number(range.start)), ("end", .number(range.end)),
            ("loudness", .decibels(loudness)), ("loudnessRange", .decibels(loudnessRange)),
            ("truePeak", .decibels(truePeak)), ("samplePeak", .decibels(samplePeak)),
            ("rms", .decibels(rms)), ("dcOffset", .number(dcOffset)),
            ("stereoCorrelation", stereoCorrelation.map { .number($0, decimals: 4) } ?? .null),
            ("clippedSamples", .integer(clippedSamples)), ("clips", JSON(clips)),
            ("leadingSilence", .number(leadingSilence)),
            ("trailingSilence", .number(trailingSilence)),
            ("silenceCount", .integer(silenceCount)), ("silences", JSON(silences)),
        ]
    }
}

extension JSON {
    fileprivate static func decibels(_ level: Double?) -> JSON {
        level.map { .number($0, decimals: 2) } ?? .null
    }

    init(_ stretches: [Analysis.Stretch]) {
        self = .array(stretches.map { ["start": .number($0.start), "end": .number($0.end)] })
    }
}
