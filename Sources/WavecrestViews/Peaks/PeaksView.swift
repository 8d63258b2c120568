import WavecrestDecoding
import WavecrestOptions
import WavecrestSchemas
import WavecrestWaveform

/// Amplitudes as JSON, in Wavecrest's own format or in one that another client reads.
package struct PeaksView: JSONView {
    private enum Format: String, CaseIterable {
        case native, wavesurfer, audiowaveform, telegram, discord, whatsapp, matrix, waveformkit
    }

    private static let formatOption = Option<Format>(
        "format", .cases, "The form of the reply. Default native.")

    package let name = "peaks"
    package let purpose = "The level of the audio over time, as JSON."
    package var options: [OptionSpec] {
        [Density.countOption.spec, Density.perSecondOption.spec] + TimeRange.options
            + Amplitudes.options + NativeFormat.options + [Self.formatOption.spec]
            + AudiowaveformFormat.options
    }

    package let takesPartialAudio = true

    package init() {}

    package func plan(_ options: Options) throws(OptionError) -> Plan {
        let compute = try prepare(options)
        return Plan(ofInputs: { Output(try await compute($0)) }).takingPoints
    }

    package func prepare(_ options: Options) throws(OptionError) -> Computation<Peaks> {
        let name = try options.value(Self.formatOption) ?? .native
        options.note("format=\(name)")
        let range = try TimeRange(options)
        let format: any PeaksFormat =
            switch name {
            case .native: try NativeFormat(options)
            case .wavesurfer: try WavesurferFormat(options)
            case .audiowaveform: try AudiowaveformFormat(options)
            case .telegram: TelegramFormat()
            case .discord: try VoiceNoteFormat.discord(options)
            case .whatsapp: try VoiceNoteFormat.whatsapp(options)
            case .matrix: try VoiceNoteFormat.matrix(options)
            case .waveformkit: try WaveformKitFormat(options)
            }
        return { inputs in
            let excerpt = try await Excerpt(of: inputs.main, range: range)
            let partial = inputs.main as? PartialAudio
            let isBlank = partial != nil && partial?.known == nil && name != .native
            return Peaks(
                shape: isBlank ? .nothing : try await format.peaks(of: excerpt),
                warnings: excerpt.info.warnings, isComplete: partial == nil)
        }
    }

    /// How many amplitudes the progress events of `peaks.events` should carry. Nil if only a range
    /// was asked for, since those amplitudes cover the whole audio.
    package func outlineCount(_ options: Options) throws(OptionError) -> Int? {
        let range = try TimeRange(options)
        guard range.start == 0 && range.end == nil else { return nil }
        // `peek` does not mark the option as read, so a format that takes no count still refuses
        // it.
        return try options.peek(Density.countOption).first ?? NativeFormat.defaultCount
    }
}

/// One value of the option `format`, with the options that belong to it.
protocol PeaksFormat: Sendable {
    func peaks(of excerpt: Excerpt) async throws -> Peaks.Shape
}

/// The result of `peaks`, whose shape depends on `format`.
package struct Peaks: ViewResult {
    enum Shape {
        case native(AudioReply<NativePeaks>)
        case wavesurfer(WavesurferPeaks)
        case audiowaveform(AudiowaveformPeaks)
        case voiceNote(VoiceNotePeaks)
        case waveformKit(WaveformKitPeaks)
        case partial(PartialPeaks)
        case nothing
    }

    let shape: Shape
    package let warnings: [AudioWarning]

    var isComplete = true

    // A generated client takes the first shape that fits, so those with `complete` come first.
    package static let encoding = Encoding<Self>.anyOf(
        [
            .init(PartialPeaks.encoding) {
                if case .partial(let peaks) = $0.shape { peaks } else { nil }
            }
        ] + foreign.map(\.incomplete) + [
            .init(AudioReply<NativePeaks>.encoding) {
                if case .native(let peaks) = $0.shape { peaks } else { nil }
            }
        ] + foreign.map(\.complete) + [
            .init(Incomplete<NoPeaks>.encoding) {
                if case .nothing = $0.shape { Incomplete(body: NoPeaks()) } else { nil }
            }
        ]
    ).named("Peaks")

    private typealias Alternative = Encoding<Self>.Alternative

    private static let foreign = [
        forms(WavesurferPeaks.self) { if case .wavesurfer(let peaks) = $0 { peaks } else { nil } },
        forms(AudiowaveformPeaks.self) {
            if case .audiowaveform(let peaks) = $0 { peaks } else { nil }
        },
        forms(VoiceNotePeaks.self) { if case .voiceNote(let peaks) = $0 { peaks } else { nil } },
        forms(WaveformKitPeaks.self) {
            if case .waveformKit(let peaks) = $0 { peaks } else { nil }
        },
    ]

    /// Another client's format, as it is and with `complete: false`.
    private static func forms<Body: JSONObject>(
        _: Body.Type, _ body: @escaping @Sendable (Shape) -> Body?
    )
        -> (complete: Alternative, incomplete: Alternative)
    {
        (
            Alternative(Body.encoding) { $0.isComplete ? body($0.shape) : nil },
            Alternative(Incomplete<Body>.encoding) {
                $0.isComplete ? nil : body($0.shape).map(Incomplete.init)
            }
        )
    }
}
