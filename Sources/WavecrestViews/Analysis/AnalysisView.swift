import WavecrestDecoding
import WavecrestOptions
import WavecrestSchemas
import WavecrestSignal
import WavecrestWaveform

/// Loudness, peaks, clipping and silences.
package struct AnalysisView: JSONView {
    package let name = "analysis"
    package let purpose = "Loudness, peaks, clipping and silences, as JSON."
    package var options: [OptionSpec] { TimeRange.options + AnalysisSettings.options }
    package let takesManyFiles = true

    package init() {}

    package func prepare(_ options: Options) throws(OptionError) -> Computation<
        AudioReply<Analysis>
    > {
        let range = try TimeRange(options)
        let settings = try AnalysisSettings(options)
        return { inputs in
            let measured = try await inputs.main.analysis(of: range, settings: settings)
            return inputs.main.reply(measured.info, measured.analysis)
        }
    }
}

extension Analysis: JSONObject {
    /// A level is `null` where there is none, as for silence.
    private static let decibels = Encoding<Double?>.nullable(.number(decimals: 2))

    package static let schemaName = "Analysis"
    package static let members: [Member<Self>] = [
        .inline { TimeSpan($0.range) },
        Member("loudness", decibels, \.loudness),
        Member("loudnessRange", decibels, \.loudnessRange),
        Member("maxMomentaryLoudness", decibels, \.maxMomentaryLoudness),
        Member("maxShortTermLoudness", decibels, \.maxShortTermLoudness),
        Member("truePeak", decibels, \.truePeak),
        Member("samplePeak", decibels, \.samplePeak),
        Member("rms", decibels, \.rms),
        Member("noiseFloor", decibels, \.noiseFloor),
        Member("dcOffset", .number, \.dcOffset),
        Member("stereoCorrelation", .nullable(.number(decimals: 4)), \.stereoCorrelation),
        Member("clippedSamples", .integer, \.clippedSamples),
        Member("clips", .list(TimeSpan.encoding)) { $0.clips.map(TimeSpan.init) },
        Member("leadingSilence", .number, \.leadingSilence),
        Member("trailingSilence", .number, \.trailingSilence),
        Member("leadingRoomTone", .nullable(.number), \.leadingRoomTone),
        Member("trailingRoomTone", .nullable(.number), \.trailingRoomTone),
        Member("silenceCount", .integer, \.silenceCount),
        Member("silences", .list(TimeSpan.encoding)) { $0.silences.map(TimeSpan.init) },
    ]
}

extension Audio {
    func analysis(of range: TimeRange, settings: AnalysisSettings) async throws
        -> (info: AudioInfo, analysis: Analysis)
    {
        // A range past the end is refused before the job if the length is known, and else after it.
        _ = try knownInfo?.frames(in: range)
        let measured = try await remembered(AnalysisJob(settings, of: passage(range)))
        _ = try measured.info.frames(in: range)
        return (measured.info, try measured.result())
    }
}
