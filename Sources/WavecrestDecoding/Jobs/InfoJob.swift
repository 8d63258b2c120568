import WavecrestSystem

/// Decodes a whole file only to learn its length, format and faults.
package struct InfoJob: Job {
    package static let name = "InfoJob"

    package init() {}

    package func run(on sources: AudioSources) throws -> AudioInfo { try sources.audio.info() }

    package func accepts(_ output: AudioInfo) -> Bool { true }

    package func write(to writer: inout ByteWriter) {}
    package init(from reader: inout ByteReader) {}
}
