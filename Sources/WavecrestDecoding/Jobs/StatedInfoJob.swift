import WavecrestSystem

/// Finds what decoding would find, going by the container alone.
struct StatedInfoJob: Job {
    static let name = "StatedInfoJob"

    var isBrief: Bool { true }

    func run(on sources: AudioSources) throws -> Optionally<StatedInfo> {
        Optionally(try sources.audio.fastestStrategy(known: nil).statedInfo(usingFFmpeg: true))
    }

    func accepts(_ output: Optionally<StatedInfo>) -> Bool { true }
}

extension StatedInfoJob {
    func write(to writer: inout ByteWriter) {}
    init(from reader: inout ByteReader) {}
}

/// What a container says of its audio.
struct StatedInfo: Sendable {
    let info: AudioInfo
    /// See `StreamDecoder.isRepeatable`.
    let isRepeatable: Bool
}

extension StatedInfo: ByteCodable {
    func write(to writer: inout ByteWriter) {
        info.write(to: &writer)
        writer.write(isRepeatable)
    }

    init(from reader: inout ByteReader) throws(MalformedBytes) {
        info = try AudioInfo(from: &reader)
        isRepeatable = try reader.readFlag()
    }
}
