import WavecrestDecoding
import WavecrestOptions
import WavecrestSchemas
import WavecrestService
import WavecrestSystem
import WavecrestText
import WavecrestViews
import WavecrestWaveform

/// What one call of audiowaveform asks for: from audio or data, to data or a picture.
struct AudiowaveformConversion {
    private typealias Flags = AudiowaveformFlags

    private enum Source {
        case audio(RawAudio?)
        case data
    }

    private enum Form: String {
        case dat, json, txt, png
    }

    private let configuration: Configuration
    private let input: String
    private let destination: Destination
    private let source: Source
    private let form: Form
    /// Nil if no flag sets it.
    private let zoom: Zoom?
    private let picture: AudiowaveformPicture?
    private let bits: Int?
    private let splitsChannels: Bool
    private let normalizes: Bool
    private let isQuiet: Bool

    init(_ flags: [Options.Pair], configuration: Configuration) throws {
        let options = try Options(flags, table: Flags.table, owner: AudiowaveformCommand.name)
        // `Options` trims its values, and a file's name may end in a space.
        func path(_ option: Option<String>) -> String {
            flags.first { $0.name == option.name && !$0.value.isEmpty }?.value ?? "-"
        }
        self.configuration = configuration
        input = path(Flags.inputFilename)
        destination = Destination(path: path(Flags.outputFilename))
        source = try Self.source(input, options)
        form = try Self.form(path(Flags.outputFilename), from: input, options)
        picture =
            form == .png
            ? try AudiowaveformPicture(options, maxPixels: configuration.maxPixels) : nil
        zoom = try Self.zoom(options, isPicture: form == .png)
        bits = try options.value(Flags.bits)
        splitsChannels = options.contains(Flags.splitChannels)
        normalizes = try options.value(Flags.amplitudeScale) == .auto
        isQuiet = options.contains(Flags.quiet)
        _ = try options.value(Flags.compression)

        guard form == .txt else { return }
        guard case .data = source, zoom == nil else {
            throw Failure.usage("Text is made only from a .dat or .json file, at its own zoom.")
        }
    }

    func run(environment: Environment) async throws {
        try destination.check(isText: true, inputs: isData ? [] : [input])
        let reader = OperandReader(configuration, environment: environment, count: 1)
        // A name that looks like a URL is a path here, and is never fetched.
        var operand = Operand(text: input, input: .audio, tracks: .default)
        if operand.isURL { operand = Operand(text: "./" + input, input: .audio, tracks: .default) }

        var peaks = try await reader.naming([operand]) {
            let file = try await reader.open(operand)
            guard case .audio(let raw) = source else { return try rescaled(file) }
            return try await measured(file, raw: raw, of: operand, with: reader)
        }
        peaks.bits = bits ?? peaks.bits
        switch form {
        case .dat: try destination.write(peaks.dat)
        case .json: try destination.write(peaks.json.bytes + "\n".utf8)
        case .txt: try destination.write(peaks.text)
        case .png: if let picture { try destination.write(picture.png(of: peaks.points)) }
        }
    }

    private var isData: Bool { if case .data = source { true } else { false } }

    private func measured(
        _ file: FileDescriptor, raw: RawAudio?, of operand: Operand, with reader: OperandReader
    ) async throws -> AudiowaveformPeaks {
        let audio = raw == nil ? file : try reader.temporaryFile()
        try raw?.write(file, to: audio)
        let job = PointsJob(zoom: zoom ?? Self.defaultZoom, splitsChannels: splitsChannels)
        let result = try await reader.read(audio, of: operand) { try await $0.run(job) }
        var points = result.points
        try require(points.samplesPerPixel, atLeast: Zoom.widths.lowerBound)
        for warning in isQuiet ? [] : result.info?.warnings ?? [] {
            Terminal.complain("warning: \(warning.message) (\(warning.name))")
        }
        if normalizes && form != .png {
            let gain = points.gainToFullScale(0..<points.count)
            points.values = points.values.map { Int16(Int($0), times: gain) }
        }
        return AudiowaveformPeaks(points, bits: 16)
    }

    private func rescaled(_ file: FileDescriptor) throws -> AudiowaveformPeaks {
        var peaks = try AudiowaveformPeaks(file: file.read(upTo: file.size(), at: 0))
        guard let zoom = zoom ?? (form == .png ? Self.defaultZoom : nil) else { return peaks }
        let points = peaks.points
        // audiowaveform counts the length of data in whole seconds.
        let width = zoom.samplesPerPixel(
            sampleRate: points.sampleRate, duration: Double(points.frames / points.sampleRate))
        try require(width, atLeast: points.samplesPerPixel)
        peaks.points = points.rescaled(to: min(width, Zoom.widths.upperBound))
        return peaks
    }

    private func require(_ samplesPerPixel: Int, atLeast least: Int) throws {
        guard samplesPerPixel < least else { return }
        throw Failure.usage(
            "The zoom comes to \(samplesPerPixel) samples per pixel, and this input needs at least "
                + "\(least). Raise --zoom, or ask for fewer pixels.")
    }
}

// How the flags are read.
extension AudiowaveformConversion {
    private static let defaultZoom = Zoom.samplesPerPixel(256)

    /// The format that `option` names, or else the extension of `path`.
    private static func format(_ option: Option<String>, of path: String, _ options: Options) throws
        -> String
    {
        let name = try options.value(option)?.lowercased() ?? Destination(path: path).fileExtension
        guard name.isEmpty else { return name }
        throw option.error("Name a file with an extension, or give \(option: option).")
    }

    private static func source(_ path: String, _ options: Options) throws -> Source {
        switch try format(Flags.inputFormat, of: path, options) {
        case "mp3", "wav", "w64", "flac", "ogg", "oga", "opus": return .audio(nil)
        case "raw": return .audio(try RawAudio(options))
        case "dat", "json": return .data
        case let other:
            throw Failure.usage(
                "audiowaveform has no input format \(quoted(other)). With --input-format wav, "
                    + "Wavecrest reads any audio that it knows, by its content.")
        }
    }

    private static func form(_ path: String, from input: String, _ options: Options) throws -> Form
    {
        let name = try format(Flags.outputFormat, of: path, options)
        if let form = Form(rawValue: name) { return form }
        guard name == "wav" || name == "w64" else {
            throw Failure.usage(
                "There is no output format \(quoted(name)). Choose dat, json, png or txt.")
        }
        func word(_ text: String) -> String {
            "'" + text.map { $0 == "'" ? "'\\''" : String($0) }.joined() + "'"
        }
        var layout = ""
        if try format(Flags.inputFormat, of: input, options) == "raw" {
            let names = [
                (Flags.rawFormat.name, "-f"), (Flags.rawSamplerate.name, "-ar"),
                (Flags.rawChannels.name, "-ac"),
            ]
            for (name, flag) in names {
                layout += "\(flag) \(options.given.first { $0.name == name }?.value ?? "") "
            }
        }
        throw Failure.usage(
            "Wavecrest does not convert audio. This does:\n"
                + "  ffmpeg \(layout)-i \(word(input)) -c:a pcm_s16le -f wav \(word(path))")
    }

    private static func zoom(_ options: Options, isPicture: Bool) throws -> Zoom? {
        func width() throws -> Int { try options.value(Flags.width) ?? 800 }
        let given = try options.value(Flags.zoom)
        if given == .auto {
            guard isPicture else { throw Failure.usage("--zoom auto is only for pictures.") }
            return .fitting(seconds: nil, width: try width())
        }
        try options.requireNotBoth(Flags.zoom, Flags.end)
        try options.requireNotBoth(Flags.zoom, Flags.pixelsPerSecond)
        try options.requireNotBoth(Flags.pixelsPerSecond, Flags.end)
        if case .fixed(let frames) = given { return .samplesPerPixel(frames) }
        if let points = try options.value(Flags.pixelsPerSecond) { return .pixelsPerSecond(points) }
        guard let end = try options.value(Flags.end) else { return nil }
        let start = try options.value(Flags.start) ?? 0
        guard end > start else { throw Failure.usage("--end must be after --start.") }
        return .fitting(seconds: end - start, width: try width())
    }
}
