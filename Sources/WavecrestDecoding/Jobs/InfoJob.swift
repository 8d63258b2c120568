import WavecrestSystem
import WavecrestWaveform

/// Decodes a whole file only to learn its length, format and faults.
package struct InfoJob: Job {
    package init() {}

    package func run(on source: AudioSource) throws -> AudioInfo {
        try source.read { _ -> [Part<SummaryBuilder>] in [] }.info
    }

    package func accepts(_ output: AudioInfo) -> Bool { true }

    package func write(to writer: inout ByteWriter) {}
    package init(from reader: inout ByteReader) {}
}
