import WavecrestOptions
import WavecrestText
import WavecrestWaveform

/// Amplitudes as JSON, in our own form or in one that a client reads.
package struct PeaksView: View {
    enum Format: String, CaseIterable {
        case native, wavesurfer, audiowaveform, telegram, discord, whatsapp, matrix
    }

    private static let formatOption = Option<Format>(
        "format", .cases, "The form of the reply. Default native.")

    package let name = "peaks"
    package let purpose = "The level of the audio over time, as JSON."
    package let mediaType = "application/json"
    package let options =
        [Density.countOption.spec, Density.perSecondOption.spec] + TimeRange.options
        + Amplitudes.options
        + [formatOption.spec] + AudiowaveformPeaks.options

    package init() {}

    package func plan(_ options: Options) throws(OptionError) -> Plan {
        let format = try options.value(Self.formatOption) ?? .native
        options.note("format=\(format)")
        let range = try TimeRange(options)
        let peaks: any PeaksFormat =
            switch format {
            case .native: try NativePeaks(options)
            case .wavesurfer: try WavesurferPeaks(options)
            case .audiowaveform: try AudiowaveformPeaks(options)
            case .telegram: TelegramPeaks()
            case .discord: try VoiceNotePeaks.discord(options)
            case .whatsapp: try VoiceNotePeaks.whatsapp(options)
            case .matrix: try VoiceNotePeaks.matrix(options)
            }
        return Plan { audio in
            let excerpt = try await Excerpt(of: audio, range: range)
            return Output(try await peaks.json(of: excerpt).bytes, warnings: excerpt.info.warnings)
        }
    }

    /// How many amplitudes stand for the whole audio while it is decoded. Nil if a part is wanted.
    package func outlineCount(_ options: Options) throws(OptionError) -> Int? {
        let range = try TimeRange(options)
        guard range.start == 0 && range.end == nil else { return nil }
        // A format that takes no count must still refuse it.
        return try options.peek(Density.countOption).first ?? NativePeaks.defaultCount
    }
}

protocol PeaksFormat: Sendable {
    func json(of excerpt: Excerpt) async throws -> JSON
}
