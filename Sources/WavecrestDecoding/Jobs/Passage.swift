import WavecrestSystem
import WavecrestWaveform

/// The part of some audio that a job measures, and what an earlier decode found, if there was one.
package struct Passage: Sendable {
    package let range: TimeRange
    let info: AudioInfo?

    package init(_ range: TimeRange, info: AudioInfo?) {
        self.range = range
        self.info = info
    }

    var isBrief: Bool {
        guard let info, let frames = frames(in: info) else { return false }
        return info.reachesQuickly(frames)
    }

    /// Nil if the audio ends before the passage begins.
    func frames(in info: AudioInfo) -> Range<Int>? {
        range.frames(sampleRate: info.sampleRate, audioFrames: info.frames)
    }

    /// The same, for audio whose length may not be known yet.
    func frames(in shape: AudioShape, length: Int? = nil) -> Range<Int>? {
        range.frames(
            sampleRate: shape.sampleRate, audioFrames: length ?? AudioShape.everything.upperBound)
    }
}

extension Passage: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        range.write(to: &writer)
        writer.write(optional: info)
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        range = try TimeRange(from: &reader)
        info = try reader.readOptional()
    }
}
