import WavecrestSystem

@testable import WavecrestDecoding

/// The input is an upload, whose tags, chapters and covers are read.
func fuzzTags(_ input: [UInt8]) throws -> Bool {
    let scanner = FileScanner(InputFile(try .inMemory(input), size: input.count))
    guard let stream = (try? Survey.streams(in: scanner))?.first else { return false }
    let info = AudioInfo(sampleRate: 8000, channelCount: 1, frames: 8000)
    let metadata = Metadata(
        of: stream, decoded: Metadata(), hasVideo: false, info: info, in: scanner)
    try require((try? Metadata(bytes: metadata.bytes)) == metadata, "The server believes tags.")
    try require(
        metadata.chapters.allSatisfy { $0.start >= 0 && $0.start <= info.duration },
        "Chapters lie within the audio.")
    for picture in EmbeddedPicture.all(of: stream, in: scanner) {
        let cover = try Cover(decoding: picture.bytes) {}
        guard let cover else { continue }
        try require(cover.pixels.count == 3 * Cover.side * Cover.side, "A cover has its size.")
    }
    return metadata.title != nil
}

/// With an ID3v1 tag. scripts/fuzz adds the other kinds.
let taggedAudio = shortAudio + Array("TAGTitle".utf8) + [UInt8](repeating: 0, count: 120)
