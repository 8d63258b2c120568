import WavecrestSystem
import WavecrestWaveform

/// Decodes a whole file to learn its length, format and faults, and reads its tags and chapters.
package struct MetadataJob: Job {
    package static let name = "MetadataJob"

    package init() {}

    package func run(on sources: AudioSources) throws -> DescribedAudio {
        let found = try sources.audio.readWithMetadata { _ -> [SinkRange<SummarySegment>] in [] }
        return DescribedAudio(info: found.info, metadata: found.metadata)
    }

    package func accepts(_ output: DescribedAudio) -> Bool { true }

    package func write(to writer: inout ByteWriter) {}
    package init(from reader: inout ByteReader) {}
}

package struct DescribedAudio: Hashable, Sendable {
    package let info: AudioInfo
    package let metadata: Metadata
}

extension DescribedAudio: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        info.write(to: &writer)
        metadata.write(to: &writer)
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        info = try AudioInfo(from: &reader)
        metadata = try Metadata(from: &reader)
    }
}
