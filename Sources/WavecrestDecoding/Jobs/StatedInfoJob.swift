import WavecrestSystem

/// Finds what decoding would find, going by the container alone.
struct StatedInfoJob: Job {
    static let name = "StatedInfoJob"

    var isBrief: Bool { true }

    func run(on sources: AudioSources) throws -> Optionally<AudioInfo> {
        Optionally(try sources.audio.fastestStrategy(known: nil).statedInfo(usingFFmpeg: true))
    }

    func accepts(_ output: Optionally<AudioInfo>) -> Bool { true }
}

extension StatedInfoJob {
    func write(to writer: inout ByteWriter) {}
    init(from reader: inout ByteReader) {}
}
