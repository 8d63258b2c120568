import WavecrestOptions
import WavecrestText
import WavecrestWaveform

/// Levels that were measured elsewhere: our own JSON, or audiowaveform's JSON or `.dat`.
package struct Precomputed {
    /// The levels of one channel, or of all together.
    struct Channel {
        var minima: [Float]
        var maxima: [Float]
        /// Nil if the data holds only minima and maxima, as audiowaveform's does.
        var amplitudes: [Float]?
        /// False if the data holds only amplitudes. The minima and maxima are then copies of those.
        var hasPeaks = true

        var peaks: [Float] { zip(minima, maxima).map { max(abs($0), abs($1)) } }

        func values(_ measure: Metering.Measure?) throws(OptionError) -> [Float] {
            switch (measure, amplitudes) {
            case (nil, let amplitudes?), (.rms, let amplitudes?): return amplitudes
            case (nil, nil): return peaks
            case (.peak, _) where hasPeaks: return peaks
            default:
                throw Metering.measureOption.error(
                    "The precomputed data holds no \(hasPeaks ? "RMS" : "peaks"). "
                        + "Leave \(option: Metering.measureOption) out, or send the audio itself.")
            }
        }
    }

    var merged: Channel
    /// Each channel apart. Nil if the audio has several, and the data holds only their merged levels.
    var channels: [Channel]?
    /// The seconds that the values cover, if the data says.
    var span: ClosedRange<Double>?
    /// For a file of audiowaveform's, all that it states but its values.
    var audiowaveformHeader: AudiowaveformPeaks?

    var count: Int { merged.maxima.count }

    /// Whether a body with these first bytes is precomputed data, and not audio.
    package static func recognizes(head: [UInt8]) -> Bool {
        JSON.opens(head) || opensDat(head)
    }

    func split() throws(OptionError) -> [Channel] {
        if let channels { return channels }
        throw Amplitudes.channelsOption.error(
            "The precomputed data holds the channels merged. "
                + "Make it with \(option: Amplitudes.channelsOption)=split, "
                + "or leave \(option: Amplitudes.channelsOption) out.")
    }

    /// The indices of the values that cover the `visible` seconds. There is always at least one.
    func indices(in visible: ClosedRange<Double>) -> Range<Int> {
        guard let span else { return 0..<count }
        func edge(_ time: Double) -> Int {
            Int(((time - span.lowerBound) / span.length * Double(count)).rounded())
        }
        let first = min(edge(visible.lowerBound), count - 1)
        return first..<max(edge(visible.upperBound), first + 1)
    }
}

extension Precomputed {
    init(_ bytes: [UInt8]) throws(ViewError) {
        guard !Self.opensDat(bytes) else {
            try self.init(dat: bytes)
            return
        }
        let json: JSON
        do { json = try JSON(parsing: bytes) } catch { throw .invalidRequest(error.message) }
        if case .object = json {
            let isAudiowaveform = json["amplitudes"] == nil && json["data"] != nil
            self = isAudiowaveform ? try Self(audiowaveform: json) : try Self(native: json)
        } else {
            try self.init(native: ["amplitudes": json])
        }
    }

    /// Reads the JSON of a `peaks` reply. Only `amplitudes` is required.
    private init(native json: JSON) throws(ViewError) {
        guard json["amplitudes"] != nil else {
            throw .invalidRequest(
                "The JSON has no \"amplitudes\". Send {\"amplitudes\": [0.2, 1, 0.4], "
                    + "\"duration\": 12.5}, or audiowaveform's JSON or .dat, or the audio itself.")
        }
        let fields = Fields(json)
        let amplitudes = try fields.list("amplitudes", in: 0...1e9)
        let count = amplitudes.count
        let peaks = fields.has("peaks") ? try fields.list("peaks", in: 0...1e9, count: count) : nil
        let tops = peaks ?? amplitudes
        merged = Channel(
            minima: tops.map(-), maxima: tops, amplitudes: amplitudes, hasPeaks: peaks != nil)

        if case .array(let listed) = json["channels"] {
            let most = AudioBounds.channelCounts.upperBound
            guard listed.count <= most else {
                throw fields.error("channels", "a list of at most \(most) channels")
            }
            channels = try listed.enumerated().map { index, channel throws(ViewError) in
                let fields = Fields(channel, path: "channels[\(index)].")
                return Channel(
                    minima: try fields.list("min", in: -1e9...1e9, count: count),
                    maxima: try fields.list("max", in: -1e9...1e9, count: count),
                    amplitudes: try fields.list("rms", in: 0...1e9, count: count))
            }
        } else {
            channels = json["channelCount"]?.asNumber ?? 1 > 1 ? nil : [merged]
        }

        let last = fields.has("end") ? "end" : "duration"
        guard fields.has(last) else { return }
        let start = fields.has("start") ? try fields.number("start", in: 0...Timecode.longest) : 0
        let end = try fields.number(last, in: 0...Timecode.longest)
        guard end > start else { throw fields.error(last, "above \(JSON.number(start).text)") }
        span = start...end
    }
}
