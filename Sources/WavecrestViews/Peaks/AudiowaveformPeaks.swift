import WavecrestSchemas
import WavecrestSystem
import WavecrestText
import WavecrestWaveform

/// A data file of BBC's audiowaveform: points, and the bits in which they are written.
package struct AudiowaveformPeaks: JSONObject {
    package var points: PeakPoints
    /// 8 or 16.
    package var bits: Int

    package init(_ points: PeakPoints, bits: Int) {
        self.points = points
        self.bits = bits
    }

    /// Reads a `.dat` or JSON file.
    package init(file bytes: [UInt8]) throws(ViewError) {
        let data = try Precomputed(bytes)
        guard var peaks = data.audiowaveformHeader, let lanes = data.channels else {
            throw .invalidRequest(
                "This JSON is not audiowaveform's, which has \"data\" and \"samples_per_pixel\".")
        }
        for index in 0..<data.count {
            for lane in lanes {
                peaks.points.values.append(Int16(sample: lane.minima[index]))
                peaks.points.values.append(Int16(sample: lane.maxima[index]))
            }
        }
        self = peaks
    }

    /// Whether a file with these first bytes is one. Other JSON, such as an error reply, is not.
    static func recognizes(head: [UInt8]) -> Bool {
        guard JSON.opens(head) else { return Precomputed.opensDat(head) }
        return String(decodingFile: head).split(separator: "\"").contains {
            $0 == "samples_per_pixel" || $0 == "bits"
        }
    }

    /// The points' values in `bits` bits.
    private var values: [Int16] { bits == 8 ? points.values.map { $0 / 256 } : points.values }

    /// The binary form.
    package var dat: [UInt8] {
        let isSplit = points.laneCount > 1
        // The version, the flags (1 means 8 bits), and then three counts.
        let header = [
            isSplit ? 2 : 1, bits == 8 ? 1 : 0, points.sampleRate, points.samplesPerPixel,
            points.count,
        ]
        var writer = ByteWriter()
        for field in header + (isSplit ? [points.laneCount] : []) { writer.write(Int32(field)) }
        return writer.bytes
            + (bits == 8
                ? values.map(UInt8.init(truncatingIfNeeded:)) : values.withUnsafeBytes(Array.init))
    }

    /// One line for each point, with commas between its values.
    package var text: [UInt8] {
        var bytes: [UInt8] = []
        for (index, value) in values.enumerated() {
            bytes += String(value).utf8
            bytes.append(
                UInt8(ascii: (index + 1).isMultiple(of: 2 * points.laneCount) ? "\n" : ","))
        }
        return bytes
    }

    package static let schemaName = "AudiowaveformPeaks"
    package static let members: [Member<Self>] = [
        Member("version", .integer) { _ in 2 },
        Member("channels", .integer, \.points.laneCount),
        Member("sample_rate", .integer, \.points.sampleRate),
        Member("samples_per_pixel", .integer, \.points.samplesPerPixel),
        Member("bits", .integer, \.bits),
        Member("length", .integer, \.points.count),
        Member("data", .integers) { $0.values.map(Int32.init) },
    ]
}
