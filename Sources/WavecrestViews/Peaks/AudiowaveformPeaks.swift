import WavecrestOptions
import WavecrestSystem
import WavecrestText
import WavecrestWaveform

/// The data of BBC's audiowaveform, which peaks.js reads, as JSON or in its binary form.
struct AudiowaveformPeaks: PeaksFormat {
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

    private struct Points {
        let samplesPerPixel: Int
        let laneCount: Int
        let length: Int
        /// Min and max for each lane of each point.
        let values: [Int16]
    }

    init(_ options: Options) throws(OptionError) {
        try options.requireNotBoth(Self.samplesOption, Self.pixelsOption)
        samplesPerPixel = try options.value(Self.samplesOption) ?? 256
        pixelsPerSecond = try options.value(Self.pixelsOption)
        bits = try options.value(Self.bitsOption) ?? 8
        channels = try options.value(Amplitudes.channelsOption) ?? .merged
    }

    func json(of excerpt: Excerpt) async throws -> JSON {
        let points = try await points(of: excerpt, mostNumbers: ReplyLimits.numbers)
        return [
            "version": .integer(2), "channels": .integer(points.laneCount),
            "sample_rate": .integer(excerpt.info.sampleRate),
            "samples_per_pixel": .integer(points.samplesPerPixel),
            "bits": .integer(bits), "length": .integer(points.length),
            "data": .integers(points.values.map(Int32.init)),
        ]
    }

    func binary(of excerpt: Excerpt) async throws -> [UInt8] {
        let points = try await points(of: excerpt, mostNumbers: 2 * ReplyLimits.numbers)
        let isSplit = points.laneCount > 1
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

    private func points(of excerpt: Excerpt, mostNumbers: Int) async throws -> Points {
        let rate = excerpt.info.sampleRate
        let width = pixelsPerSecond.map { rate / $0 } ?? samplesPerPixel
        guard width > 0 else {
            throw Self.pixelsOption.error(
                "pixelsPerSecond must be at most the sample rate, \(rate).")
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
        return Points(
            samplesPerPixel: width, laneCount: laneCount, length: buckets.count, values: values)
    }
}

extension Int16 {
    /// Exact for 16-bit audio, and clamped for what lies above full scale.
    init(sample: Float) { self.init(Swift.min(Swift.max(sample * 32768, -32768), 32767)) }
}
