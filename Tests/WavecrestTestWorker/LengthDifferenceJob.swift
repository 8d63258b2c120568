import WavecrestDecoding
import WavecrestSystem

/// A job with two inputs, "old" and "new". It finds how many frames longer the new one is.
package struct LengthDifferenceJob: Job {
    package struct Output: ByteCodable, Sendable {
        package let frames: Int

        init(frames: Int) { self.frames = frames }

        package func write(to writer: inout ByteWriter) { writer.write(frames) }
        package init(from reader: inout ByteReader) throws(MalformedBytes) {
            frames = try reader.read()
        }
    }

    package static let name = "LengthDifferenceJob"

    package init() {}

    package func run(on sources: AudioSources) throws -> Output {
        Output(frames: try sources["new"].info().frames - sources["old"].info().frames)
    }

    package func accepts(_ output: Output) -> Bool { true }

    package func write(to writer: inout ByteWriter) {}
    package init(from reader: inout ByteReader) {}
}
