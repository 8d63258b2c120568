import WavecrestOptions
import WavecrestWaveform

/// The data of BBC's audiowaveform, which peaks.js reads, as JSON or in its binary form.
struct AudiowaveformFormat: PeaksFormat {
    private static let samplesOption = Option(
        "samplesPerPixel", .integer(1...Int(Int32.max)),
        "Frames in each point of audiowaveform's data. Default 256.")
    private static let pixelsOption = Option(
        "pixelsPerSecond", .integer(1...1_000_000), "Points a second, in place of samplesPerPixel.")
    private static let bitsOption = Option<Int>(
        "bits", .choice([("8", 8), ("16", 16)]),
        "The size of audiowaveform's values. Default 8, which peaks.js needs.")

    static let options = [samplesOption.spec, pixelsOption.spec, bitsOption.spec]

    private let samplesPerPixel: Int?
    private let pixelsPerSecond: Int?
    private let bits: Int
    private let channels: Amplitudes.Channels

    init(_ options: Options) throws(OptionError) {
        try options.requireNotBoth(Self.samplesOption, Self.pixelsOption)
        samplesPerPixel = try options.value(Self.samplesOption)
        pixelsPerSecond = try options.value(Self.pixelsOption)
        bits = try options.value(Self.bitsOption) ?? 8
        channels = try options.value(Amplitudes.channelsOption) ?? .merged
    }

    func peaks(of excerpt: Excerpt) async throws -> Peaks.Shape {
        .audiowaveform(try await points(of: excerpt, mostNumbers: ReplyLimits.numbers))
    }

    func binary(of excerpt: Excerpt) async throws -> [UInt8] {
        try await points(of: excerpt, mostNumbers: 2 * ReplyLimits.numbers).dat
    }

    private func points(of excerpt: Excerpt, mostNumbers: Int) async throws -> AudiowaveformPeaks {
        let rate = excerpt.info.sampleRate
        let finest = excerpt.audio.points?.samplesPerPixel
        let width = pixelsPerSecond.map { rate / $0 } ?? samplesPerPixel ?? finest ?? 256
        guard width > 0 else {
            throw Self.pixelsOption.error(
                "\(option: Self.pixelsOption) must be at most the sample rate, \(rate).")
        }
        let buckets = Buckets(excerpt.frames, width: .init(frames: width))
        let laneCount = channels == .split ? excerpt.info.channelCount : 1
        let option = pixelsPerSecond == nil ? Self.samplesOption.name : Self.pixelsOption.name
        if let finest, width < finest {
            throw OptionError(
                option,
                "The data has \(finest) samples per pixel, and \(option: option) asks for \(width). "
                    + "Ask for less detail, or send the audio itself.")
        }
        try ReplyLimits.require(
            numbers: buckets.count * laneCount * 2, blaming: option, limit: mostNumbers)

        let levels = try await excerpt.levels(of: buckets, exact: true, blaming: option)
        let lanes =
            channels == .split
            ? (0..<laneCount).map { (levels.minima(channel: $0), levels.maxima(channel: $0)) } : []
        var values: [Int16] = []
        values.reserveCapacity(buckets.count * laneCount * 2)
        func append(_ pair: (min: Int16, max: Int16)) {
            values.append(pair.min)
            values.append(pair.max)
        }
        for index in 0..<buckets.count {
            if channels == .merged { append(levels.mix(at: index)) }
            for (minima, maxima) in lanes {
                append((Int16(sample: minima[index]), Int16(sample: maxima[index])))
            }
        }
        let points = PeakPoints(
            sampleRate: rate, samplesPerPixel: width, laneCount: laneCount, values: values)
        return AudiowaveformPeaks(points, bits: bits)
    }
}
