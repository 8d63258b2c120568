import WavecrestText
import WavecrestWaveform

extension Precomputed {
    /// Whether the bytes begin as audiowaveform's `.dat` does: with a version of 1 or 2, and then
    /// flags of 0 or 1. No audio format begins like that.
    static func opensDat(_ head: [UInt8]) -> Bool {
        head.count >= 8 && (1...2).contains(word(0, of: head))
            && (0...1).contains(word(1, of: head))
    }

    init(dat bytes: [UInt8]) throws(ViewError) {
        func malformed(_ fault: String) -> ViewError {
            .invalidRequest(
                "The .dat data is malformed: \(fault). Make it again, and send it whole.")
        }
        let header = Self.word(0, of: bytes) == 1 ? 20 : 24
        guard bytes.count >= header else {
            throw malformed("it ends at byte \(bytes.count), within its header")
        }
        func field(_ index: Int, _ name: String, in range: ClosedRange<Int>) throws(ViewError)
            -> Int
        {
            let value = Self.word(index, of: bytes)
            guard !range.contains(value) else { return value }
            throw malformed("the \(name) at byte \(4 * index) is \(value)")
        }
        let rate = try field(2, "sample rate", in: 1...Int(Int32.max))
        let width = try field(3, "number of samples per pixel", in: 1...Int(Int32.max))
        let length = try field(4, "length", in: 0...Int(Int32.max))
        let channels =
            header == 20 ? 1 : try field(5, "channel count", in: AudioBounds.channelCounts)
        let size = Self.word(1, of: bytes) == 1 ? 1 : 2
        let expected = header + length * channels * 2 * size
        guard bytes.count == expected else {
            throw malformed("its header promises \(expected) bytes, and there are \(bytes.count)")
        }
        let values = stride(from: header, to: bytes.count, by: size).map { place in
            size == 1
                ? Float(Int8(bitPattern: bytes[place]))
                : Float(Int16(Int8(bitPattern: bytes[place + 1])) << 8 | Int16(bytes[place]))
        }
        self.init(
            pairs: values, bits: 8 * size,
            on: PeakPoints(sampleRate: rate, samplesPerPixel: width, laneCount: channels))
    }

    init(audiowaveform json: JSON) throws(ViewError) {
        let fields = Fields(json)
        let bits = try fields.integer("bits", in: 8...16)
        guard bits == 8 || bits == 16 else { throw fields.error("bits", "8 or 16") }
        let channels =
            fields.has("channels")
            ? try fields.integer("channels", in: AudioBounds.channelCounts) : 1
        let rate = try fields.integer("sample_rate", in: 1...Int(Int32.max))
        let width = try fields.integer("samples_per_pixel", in: 1...Int(Int32.max))
        let length = fields.has("length") ? try fields.integer("length", in: 0...1 << 30) : nil
        let fullScale: Float = bits == 8 ? 128 : 32768
        let values = try fields.list(
            "data", in: -fullScale...fullScale, count: length.map { $0 * channels * 2 })
        guard values.count.isMultiple(of: 2 * channels) else {
            throw fields.error("data", "a list with a min and a max for each channel of each point")
        }
        self.init(
            pairs: values, bits: bits,
            on: PeakPoints(sampleRate: rate, samplesPerPixel: width, laneCount: channels))
    }

    /// `pairs` holds, for each point in turn, the minimum and the maximum of each channel.
    private init(pairs: [Float], bits: Int, on grid: PeakPoints) {
        let fullScale: Float = bits == 8 ? 128 : 32768
        let channels = grid.laneCount
        let secondsEach = Double(grid.samplesPerPixel) / Double(grid.sampleRate)
        func row(_ first: Int) -> [Float] {
            stride(from: first, to: pairs.count, by: 2 * channels).map { pairs[$0] / fullScale }
        }
        let separate = (0..<channels).map { Channel(minima: row(2 * $0), maxima: row(2 * $0 + 1)) }
        let merged = separate.dropFirst().reduce(separate[0]) { all, channel in
            Channel(
                minima: zip(all.minima, channel.minima).map { min($0, $1) },
                maxima: zip(all.maxima, channel.maxima).map { max($0, $1) })
        }
        self.init(
            merged: merged, channels: separate,
            span: pairs.isEmpty ? nil : 0...Double(merged.maxima.count) * secondsEach)
        audiowaveformHeader = AudiowaveformPeaks(grid, bits: bits)
    }

    /// A little-endian int32.
    private static func word(_ index: Int, of bytes: [UInt8]) -> Int {
        Int(bytes[4 * index..<4 * index + 4].reversed().reduce(Int32(0)) { $0 << 8 | Int32($1) })
    }
}
