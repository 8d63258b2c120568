import WavecrestDecoding
import WavecrestOptions
import WavecrestSchemas
import WavecrestSignal
import WavecrestWaveform

/// Wavecrest's own format of `peaks`.
struct NativeFormat: PeaksFormat {
    static let defaultCount = 200

    private static let tintOption = Option<Bool>(
        "tint", .choice([("none", false), ("bands", true)]),
        "With bands, adds bandLevels: the RMS of the lows, the mids and the highs. Default none.")
    private static let tagsOption = Option(
        "tags", .flag, "Adds the file's tags and chapters. Default false.")

    static let options = [tintOption.spec, Crossovers.option.spec, tagsOption.spec]

    /// Nil unless band levels are asked for.
    private var crossovers: Crossovers?
    private let addsTags: Bool
    private let density: Density
    private let amplitudes: Amplitudes
    private var bins: Int?
    private var resampling = Resampling.peak
    private let channels: Amplitudes.Channels

    init(_ options: Options) throws(OptionError) {
        density = try Density(options, defaultCount: Self.defaultCount)
        amplitudes = try Amplitudes(options)
        channels = try options.value(Amplitudes.channelsOption) ?? .merged
        addsTags = try options.value(Self.tagsOption) ?? false
        if try options.value(Self.tintOption) == true {
            crossovers = try options.value(Crossovers.option) ?? .standard
        } else if options.contains(Crossovers.option) {
            options.note("\(option: Self.tintOption)=none")
        }
        guard case .count = density else { return }
        bins = try options.value(Amplitudes.binsOption)
        resampling = try options.value(Amplitudes.resampleOption) ?? .peak
    }

    func peaks(of excerpt: Excerpt) async throws -> Peaks.Shape {
        if channels == .split, excerpt.audio.points != nil {
            throw Amplitudes.channelsOption.error(
                "audiowaveform's data holds no RMS for \(option: Amplitudes.channelsOption)=split. "
                    + "Add \(option: "format")=wavesurfer, or send the audio itself.")
        }
        let listed = try density.buckets(excerpt.frames, sampleRate: excerpt.info.sampleRate)
        let count = listed.count
        let splitCount = channels == .split ? excerpt.info.channelCount : 0
        let lists = 2 + 3 * splitCount + (crossovers == nil ? 0 : 3 + 3 * splitCount)
        try ReplyLimits.require(numbers: count * lists, blaming: density.optionName)
        let metadata = addsTags ? try excerpt.metadata(for: Self.tagsOption) : nil

        let buckets = bins.map { Buckets(excerpt.frames, count: $0) } ?? listed
        let option = bins == nil ? density.optionName : Amplitudes.binsOption.name
        let (levels, lanes) = try await amplitudes.measure(
            excerpt, buckets: buckets, blaming: option
        ) {
            [resampling.pool($0.rms(), bins: buckets.count, count: count)]
        }
        var bands: BandSummary?
        if let crossovers, try excerpt.hasMoreThanLevels {
            bands = try await excerpt.bands(crossovers, for: listed, blaming: density.optionName)
        }
        func bandLevels(channel: Int?) -> BandPeaks? {
            bands.map { BandPeaks(levels: $0.levels(of: listed, channel: channel)) }
        }
        func highest(_ values: [Float]) -> [Float] { Resampling.peak.pool(values, into: count) }
        let split = (0..<splitCount).map { channel in
            ChannelPeaks(
                min: Resampling.lowest(levels.minima(channel: channel), into: count),
                max: highest(levels.maxima(channel: channel)),
                rms: resampling.pool(levels.rms(channel: channel), into: count),
                bandLevels: bandLevels(channel: channel))
        }
        let peaks = NativePeaks(
            span: TimeSpan(start: excerpt.start, end: excerpt.end), amplitudes: lanes[0],
            peaks: highest(levels.peaks()), bandLevels: bandLevels(channel: nil),
            channels: channels == .split ? split : nil, metadata: metadata)
        if let partial = excerpt.audio as? PartialAudio {
            return .partial(PartialPeaks(peaks, of: excerpt, partial))
        }
        return .native(excerpt.audio.reply(excerpt.info, peaks))
    }
}

struct NativePeaks: JSONObject {
    let span: TimeSpan
    /// The RMS of each bucket, normalised and scaled as the options say.
    let amplitudes: [Float]
    /// The largest sample of each bucket, at true scale.
    let peaks: [Float]
    let bandLevels: BandPeaks?
    let channels: [ChannelPeaks]?
    let metadata: Metadata?

    static let schemaName = "NativePeaks"
    static let members: [Member<Self>] = [
        .inline(\.span),
        Member("amplitudes", .numbers, \.amplitudes),
        Member("peaks", .numbers, \.peaks),
        .optional("bandLevels", BandPeaks.encoding, \.bandLevels),
        .optional("channels", .list(ChannelPeaks.encoding), \.channels),
        .optional("tags", Tags.encoding) { $0.metadata.map(Tags.init) },
        .optional("chapters", .list(Chapter.encoding)) { $0.metadata?.chapters },
    ]
}

struct ChannelPeaks: JSONObject {
    let min: [Float]
    let max: [Float]
    let rms: [Float]
    let bandLevels: BandPeaks?

    static let schemaName = "ChannelPeaks"
    static let members: [Member<Self>] = [
        Member("min", .numbers, \.min),
        Member("max", .numbers, \.max),
        Member("rms", .numbers, \.rms),
        .optional("bandLevels", BandPeaks.encoding, \.bandLevels),
    ]
}

/// The RMS of each band in each bucket, at true scale.
struct BandPeaks: JSONObject {
    let levels: [BandLevels]

    static let schemaName = "BandLevels"
    static let members: [Member<Self>] = [
        Member("low", .numbers) { $0.levels.map(\.x) },
        Member("mid", .numbers) { $0.levels.map(\.y) },
        Member("high", .numbers) { $0.levels.map(\.z) },
    ]
}
