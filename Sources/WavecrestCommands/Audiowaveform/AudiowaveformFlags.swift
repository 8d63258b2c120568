import WavecrestDecoding
import WavecrestOptions
import WavecrestRendering
import WavecrestText
import WavecrestWaveform

/// audiowaveform's command line.
///
/// A long flag may be cut to any beginning that no other has, and takes its value after a space or
/// `=`. Short flags may be joined to each other and to a value, as in `-qz512`. Words that belong to
/// no flag are ignored, and so is a flag that does not apply.
enum AudiowaveformFlags {
    static let inputFilename = Option(
        "inputFilename", .word("FILE", spaces: true), "Or -i. Default standard input.")
    static let outputFilename = Option(
        "outputFilename", .word("FILE", spaces: true), "Or -o. Default standard output.")
    static let inputFormat = Option(
        "inputFormat", .word("NAME"),
        "mp3, wav, w64, flac, ogg, oga, opus, raw, dat or json. Default the file's extension.")
    static let outputFormat = Option(
        "outputFormat", .word("NAME"), "dat, json, png or txt. Default the file's extension.")
    static let splitChannels = Option(
        "splitChannels", .flag, "Keeps the channels apart, in place of their mean.")
    static let zoom = Option(
        "zoom", .zoom, "Or -z. Frames in a point, or auto to fit a picture. Default 256.")
    static let pixelsPerSecond = Option(
        "pixelsPerSecond", .integer(1...Int(Int32.max)), "Points a second, in place of --zoom.")
    static let bits = Option<Int>(
        "bits", .choice([("8", 8), ("16", 16)]), "Or -b. Default 16, or those of the input data.")
    static let start = Option("start", .time, "Or -s. Where a picture begins. Default 0.")
    static let end = Option("end", .time, "Or -e. Where a picture ends, in place of --zoom.")
    static let width = Option("width", .integer(1...1_000_000), "Or -w. Default 800.")
    static let height = Option("height", .integer(1...1_000_000), "Or -h. Default 250.")
    static let colors = Option<AudiowaveformPicture.Colors>(
        "colors", .choice([("audacity", .audacity), ("audition", .audition)]),
        "Or -c. Default audacity.")
    static let borderColor = Option("borderColor", .hexColor, "Of the frame and the ticks.")
    static let backgroundColor = Option("backgroundColor", .hexColor, "Behind the waveform.")
    static let waveformColor = Option(
        "waveformColor", .hexColors, "One colour, or one for each channel.")
    static let axisLabelColor = Option("axisLabelColor", .hexColor, "Of the times.")
    static let waveformStyle = Option<Bool>(
        "waveformStyle", .choice([("normal", false), ("bars", true)]), "Default normal.")
    static let barWidth = Option("barWidth", .integer(1...1_000_000), "Default 8.")
    static let barGap = Option("barGap", .integer(0...1_000_000), "Default 4.")
    static let barStyle = Option<Bool>(
        "barStyle", .choice([("square", false), ("rounded", true)]), "Default square.")
    static let noAxisLabels = Option("noAxisLabels", .flag, "Leaves out the frame and the times.")
    static let withAxisLabels = Option("withAxisLabels", .flag, "Draws them, as is the default.")
    static let amplitudeScale = Option(
        "amplitudeScale", .gain,
        "A factor for a picture. With auto, a picture or new data is brought to full scale.")
    static let compression = Option(
        "compression", .integer(-1...9), "Is accepted, and changes nothing.")
    static let rawSamplerate = Option(
        "rawSamplerate", .integer(AudioBounds.sampleRates), "Of raw input, in Hz.")
    static let rawChannels = Option(
        "rawChannels", .integer(AudioBounds.channelCounts), "Of raw input.")
    static let rawFormat = Option("rawFormat", .choice(RawAudio.encodings), "Of raw input.")
    static let quiet = Option("quiet", .flag, "Or -q. Prints no warnings.")
    static let version = Option("version", .flag, "Or -v. Prints the version.")
    static let help = Option("help", .flag, "Prints this.")

    static let table = [
        inputFilename.spec, outputFilename.spec, inputFormat.spec, outputFormat.spec,
        splitChannels.spec, zoom.spec, pixelsPerSecond.spec, bits.spec, start.spec, end.spec,
        width.spec, height.spec, colors.spec, borderColor.spec, backgroundColor.spec,
        waveformColor.spec, axisLabelColor.spec, waveformStyle.spec, barWidth.spec, barGap.spec,
        barStyle.spec, noAxisLabels.spec, withAxisLabels.spec, amplitudeScale.spec,
        compression.spec, rawSamplerate.spec, rawChannels.spec, rawFormat.spec, quiet.spec,
        version.spec, help.spec,
    ]

    private static let short: [Character: OptionSpec] = [
        "i": inputFilename.spec, "o": outputFilename.spec, "z": zoom.spec, "b": bits.spec,
        "s": start.spec, "e": end.spec, "w": width.spec, "h": height.spec, "c": colors.spec,
        "q": quiet.spec, "v": version.spec,
    ]

    /// Each flag among `words`, under its name in `table`.
    static func pairs(in words: ArraySlice<String>) throws -> [Options.Pair] {
        var rest = words
        var pairs: [Options.Pair] = []
        while let word = rest.popFirst(), word != "--" {
            guard word.hasPrefix("-"), word != "-" else { continue }
            let (spec, joined) = word.hasPrefix("--") ? try long(word) : try short(word)
            if spec.isSwitch {
                if let joined, word.hasPrefix("--") {
                    throw Failure.usage("\(spec.flag) takes no value, not \(quoted(joined)).")
                }
                if let joined { rest = ["-" + joined] + rest }
                pairs.append((spec.name, "true"))
            } else {
                guard let value = joined ?? rest.popFirst(), joined != nil || !isFlag(value) else {
                    throw Failure.usage("\(spec.flag) needs a value.")
                }
                pairs.append((spec.name, value))
            }
        }
        return pairs
    }

    private static func isFlag(_ word: String) -> Bool {
        word.hasPrefix("--") || short.keys.contains { word == "-\($0)" }
    }

    private static func long(_ word: String) throws -> (OptionSpec, joined: String?) {
        let typed = String(word.prefix { $0 != "=" })
        let matches = table.filter { $0.flag.hasPrefix(typed) }
        guard matches.count == 1 else {
            let hint =
                matches.isEmpty
                ? Spelling.suggestion(
                    for: typed, among: table.map(\.flag), otherwise: "See --help.")
                : "It could be \(matches.map(\.flag).joined(separator: " or "))."
            throw Failure.usage("There is no flag \(quoted(typed)). \(hint)")
        }
        return (matches[0], typed == word ? nil : String(word.dropFirst(typed.count + 1)))
    }

    private static func short(_ word: String) throws -> (OptionSpec, joined: String?) {
        guard let spec = word.dropFirst().first.flatMap({ short[$0] }) else {
            throw Failure.usage("There is no flag \(quoted(word.prefix(2))). See --help.")
        }
        return (spec, word.count > 2 ? String(word.dropFirst(2)) : nil)
    }
}

/// A value that can also be given as `auto`.
enum Automatic<Value: Sendable & Equatable>: Sendable, Equatable {
    case auto
    case fixed(Value)
}

extension ValueKind<Automatic<Int>> {
    /// A fraction is dropped, for callers that divide a length by a width.
    fileprivate static let zoom = ValueKind(
        expected: "auto, or a number of at least 2", schema: .text("N", example: "256")
    ) { text in
        text == "auto"
            ? .auto
            : ValueKind<Double>.number(2...Double(Int32.max)).parse(text).map { .fixed(Int($0)) }
    }
}

extension ValueKind<Automatic<Double>> {
    fileprivate static let gain = ValueKind(
        expected: "auto, or a number of at least 0", schema: .text("N", example: "1.5")
    ) { text in
        text == "auto" ? .auto : ValueKind<Double>.number(0...1e15).parse(text).map { .fixed($0) }
    }
}

extension ValueKind<Color> {
    fileprivate static let hexColor = ValueKind(
        expected: "a colour as rrggbb or rrggbbaa", schema: .text("RRGGBB[AA]", example: "3f4d9b")
    ) { text in
        [6, 8].contains(text.count) && text.allSatisfy(\.isHexDigit) ? Color(text) : nil
    }
}

extension ValueKind<[Color]> {
    fileprivate static let hexColors = ValueKind(
        expected: "up to 64 colours as rrggbb or rrggbbaa, with commas between",
        schema: .text("RRGGBB[AA],…", example: "3f4d9b")
    ) { text in
        let items = text.split(separator: ",").map(\.trimmed)
        let colors = items.compactMap(ValueKind<Color>.hexColor.parse)
        return (1...64).contains(items.count) && colors.count == items.count ? colors : nil
    }
}
