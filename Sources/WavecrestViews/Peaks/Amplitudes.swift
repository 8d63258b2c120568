import Glibc
import WavecrestDecoding
import WavecrestOptions
import WavecrestWaveform

/// How measured levels become the values from 0 to 1 that are listed or drawn.
struct Amplitudes: Sendable {
    enum Normalization: Sendable { case off, range, file }
    enum Scale: String, CaseIterable, Sendable { case linear, db }
    enum Channels: String, CaseIterable, Sendable { case merged, split }

    static let normalizeOption = Option<Normalization>(
        "normalize",
        ValueKind(expected: "true, false or file", schema: .choice(["true", "false", "file"])) {
            text in
            text.lowercased() == "file"
                ? .file : ValueKind.flag.parse(text).map { $0 ? .range : .off }
        },
        "Scales so that the largest value in range is 1; with file, the largest of the whole audio, "
            + "so that tiles match. Default true, but false with scale=db.")
    static let scaleOption = Option<Scale>(
        "scale", .cases, "With db, floor to 0 dB becomes 0 to 1. Default linear.")
    static let floorOption = Option(
        "floor", .number(-200 ... -1), "The level in dB that becomes 0 with scale=db. Default -60.")
    static let contrastOption = Option<Bool>(
        "contrast", .choice([("none", false), ("auto", true)]),
        "With auto, spreads the levels of long, even material, so that its structure shows. "
            + "Default none, but auto on a card.")
    static let binsOption = Option(
        "bins", .integer(1...ReplyLimits.buckets),
        "Measures this many buckets, and pools them into count.")
    static let resampleOption = Option<Resampling>(
        "resample", .cases, "How bins are pooled. Default peak.")
    static let channelsOption = Option<Channels>(
        "channels", .cases, "All channels as one, or each apart. Default merged.")

    /// `init` reads `normalize`, `scale`, `floor` and `contrast`. A view reads the others itself.
    static let options = [
        normalizeOption.spec, scaleOption.spec, floorOption.spec, contrastOption.spec,
        binsOption.spec, resampleOption.spec,
        channelsOption.spec,
    ]

    let normalization: Normalization
    /// Nil on a linear scale.
    let floor: Float?
    private var spreads = false

    /// Levels at `trueScale` are not normalised by default, and take no `contrast`.
    init(_ options: Options, trueScale: Bool = false, spreadsByDefault: Bool = false)
        throws(OptionError)
    {
        let scale = try options.value(Self.scaleOption) ?? .linear
        if scale == .linear && options.contains(Self.floorOption) {
            throw Self.floorOption.error(
                "\(option: Self.floorOption) has no effect on a linear scale. "
                    + "Add \(option: Self.scaleOption)=db, or leave it out.")
        }
        floor = scale == .db ? Float(try options.value(Self.floorOption) ?? -60) : nil
        normalization =
            try options.value(Self.normalizeOption)
            ?? (!trueScale && scale == .linear ? .range : .off)
        guard !trueScale else { return }
        spreads =
            try options.value(Self.contrastOption) ?? (spreadsByDefault && normalization == .range)
        guard spreads && normalization == .file else { return }
        throw Self.contrastOption.error(
            "\(option: Self.contrastOption)=auto fits the levels in range, so tiles would not match "
                + "as \(option: Self.normalizeOption)=file promises. Keep one.")
    }

    /// Measures `buckets`, and returns their levels with the normalised and scaled values.
    ///
    /// `lanes` turns levels into one row of true-scale values for each lane. With `normalize=file`
    /// it is called a second time, on the whole audio, to find the largest value. An error about
    /// too much detail names `option`.
    func measure(
        _ excerpt: Excerpt, buckets: Buckets, blaming option: String,
        lanes: (Levels) -> [[Float]]
    ) async throws -> (levels: Levels, lanes: [[Float]]) {
        let levels = try await excerpt.levels(of: buckets, blaming: option)
        let frames = 0..<excerpt.info.frames
        guard normalization == .file && buckets.range != frames else {
            let rows = shaped(lanes(levels))
            let seconds = buckets.width.value / Double(excerpt.info.sampleRate)
            let pooled = max(1, Double(buckets.count) / Double(rows[0].count))
            return (levels, spread(rows, seconds: seconds * pooled))
        }
        let whole = Buckets(frames, width: buckets.width)
        // At a very deep zoom the whole audio has too many buckets to measure. Each then holds so
        // few samples that the audio's largest sample is a close bound for the largest value.
        let isTooFine = whole.count > ReplyLimits.buckets / excerpt.info.channelCount
        let reference =
            isTooFine
            ? [[excerpt.largestSample]]
            : lanes(try await excerpt.levels(of: whole, blaming: option))
        return (levels, shaped(lanes(levels), largest: Self.largest(in: reference)))
    }

    /// Normalises by `largest`, or else by the largest of all lanes, and applies the scale.
    func shaped(_ lanes: [[Float]], largest: Float? = nil) -> [[Float]] {
        let largest = normalization == .off ? 0 : largest ?? Self.largest(in: lanes)
        return lanes.map { lane in
            lane.map { value in
                let level = largest > 0 ? min(abs(value) / largest, 1) : abs(value)
                let scaled = floor.map { min(max(1 - 20 * log10(level) / $0, 0), 1) } ?? level
                return value < 0 ? -scaled : scaled
            }
        }
    }

    /// Applies `contrast` to shaped levels, each of which stands for so many seconds.
    func spread(_ lanes: [[Float]], seconds: Double) -> [[Float]] {
        spreads ? Contrast.spread(lanes, seconds: seconds) : lanes
    }

    private static func largest(in lanes: [[Float]]) -> Float {
        lanes.joined().reduce(0) { max($0, abs($1)) }
    }
}
