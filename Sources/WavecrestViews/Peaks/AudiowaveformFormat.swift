import WavecrestOptions
import WavecrestSchemas
import WavecrestSystem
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

    private let samplesPerPixel: Int
    private let pixelsPerSecond: Int?
    private let bits: Int
    private let channels: Amplitudes.Channels

    init(_ options: Options) throws(OptionError) {
        try options.requireNotBoth(Self.samplesOption, Self.pixelsOption)
        samplesPerPixel = try options.value(Self.samplesOption) ?? 256
        pixelsPerSecond = try options.value(Self.pixelsOption)
        bits = try options.value(Self.bitsOption) ?? 8
        channels = try options.value(Amplitudes.channelsOption) ?? .merged
    }

    func peaks(of excerpt: Excerpt) async throws -> Peaks.Shape {
        .audiowaveform(try await points(of: excerpt, mostNumbers: ReplyLimits.numbers))
    }

    func binary(of excerpt: Excerpt) async throws -> [UInt8] {
        let points = try await points(of: excerpt, mostNumbers: 2 * ReplyLimits.numbers)
        let isSplit = points.laneCount > 1
        // The version, the flags (1 means 8 bits), and then three counts.
        let header = [
            isSplit ? 2 : 1, bits == 8 ? 1 : 0, excerpt.info.sampleRate, points.samplesPerPixel,
            points.length,
        ]
        var writer = ByteWriter()
        for field in header + (isSplit ? [points.laneCount] : []) { writer.write(Int32(field)) }
        let values =
            bits == 8
            ? points.values.map(UInt8.init(truncatingIfNeeded:))
            : points.values.withUnsafeBytes(Array.init)
        return writer.bytes + values
    }

    private func points(of excerpt: Excerpt, mostNumbers: Int) async throws -> AudiowaveformPeaks {
        let rate = excerpt.info.sampleRate
        let width = pixelsPerSecond.map { rate / $0 } ?? samplesPerPixel
        guard width > 0 else {
            throw Self.pixelsOption.error(
                "\(option: Self.pixelsOption) must be at most the sample rate, \(rate).")
        }
        let buckets = Buckets(excerpt.frames, width: .init(frames: width))
        let laneCount = channels == .split ? excerpt.info.channelCount : 1
        let option = pixelsPerSecond == nil ? Self.samplesOption.name : Self.pixelsOption.name
        try ReplyLimits.require(
            numbers: buckets.count * laneCount * 2, blaming: option, limit: mostNumbers)

        let levels = try await excerpt.levels(of: buckets, exact: true, blaming: option)
        let lanes =
            channels == .split
            ? (0..<laneCount).map { (levels.minima(channel: $0), levels.maxima(channel: $0)) } : []
        let divisor: Int16 = bits == 8 ? 256 : 1
        var values: [Int16] = []
        values.reserveCapacity(buckets.count * laneCount * 2)
        func append(_ pair: (min: Int16, max: Int16)) {
            values.append(pair.min / divisor)
            values.append(pair.max / divisor)
        }
        for index in 0..<buckets.count {
            if channels == .merged { append(levels.mix(at: index)) }
            for (minima, maxima) in lanes {
                append((Int16(sample: minima[index]), Int16(sample: maxima[index])))
            }
        }
        return AudiowaveformPeaks(
            laneCount: laneCount, sampleRate: rate, samplesPerPixel: width, bits: bits,
            length: buckets.count, values: values)
    }
}

struct AudiowaveformPeaks: JSONObject {
    /// 1 for merged channels, else their number.
    let laneCount: Int
    let sampleRate: Int
    let samplesPerPixel: Int
    let bits: Int
    let length: Int
    /// For each point, the minimum and the maximum of each lane.
    let values: [Int16]

    static let schemaName = "AudiowaveformPeaks"
    static let members: [Member<Self>] = [
        Member("version", .integer) { _ in 2 },
        Member("channels", .integer, \.laneCount),
        Member("sample_rate", .integer, \.sampleRate),
        Member("samples_per_pixel", .integer, \.samplesPerPixel),
        Member("bits", .integer, \.bits),
        Member("length", .integer, \.length),
        Member("data", .integers) { $0.values.map(Int32.init) },
    ]
}

extension Int16 {
    /// Exact for 16-bit audio, and clamped for what lies above full scale.
    init(sample: Float) { self.init(Swift.min(Swift.max(sample * 32768, -32768), 32767)) }
}
