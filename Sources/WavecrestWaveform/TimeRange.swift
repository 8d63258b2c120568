import WavecrestBytes
import WavecrestText

/// A part of some audio, in seconds.
package struct TimeRange: Sendable, Hashable {
    package var start: Double
    /// Nil is the end of the audio.
    package var end: Double?

    package init(start: Double = 0, end: Double? = nil) {
        self.start = start
        self.end = end
    }

    /// The range in frames. It has at least one frame, and ends no later than the audio. Returns
    /// nil if it starts at or after the end of the audio.
    package func frames(sampleRate: Int, audioFrames: Int) -> Range<Int>? {
        func frame(at time: Double) -> Int {
            Int(min(max(time * Double(sampleRate), 0).rounded(), Double(audioFrames), 0x1p62))
        }
        let first = frame(at: start)
        guard first < audioFrames else { return nil }
        return first..<max(end.map(frame) ?? audioFrames, first + 1)
    }
}

extension TimeRange: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        writer.write(start)
        writer.write(end ?? .infinity)
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        start = try reader.read(in: 0...Timecode.longest)
        let end = try reader.read(in: start...Double.infinity)
        self.end = end.isFinite ? end : nil
    }
}
