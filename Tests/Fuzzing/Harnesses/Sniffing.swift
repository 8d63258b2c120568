import WavecrestSystem

@testable import WavecrestDecoding

/// The input is an upload, which goes through all that we read of it before a decoder does.
func fuzzSniffing(_ input: [UInt8]) throws -> Bool {
    _ = Sniffer.identify(input)
    let file = InputFile(try .inMemory(input), size: input.count)
    let frames = input.count.isMultiple(of: 4) ? 1000 : nil
    let streams = (try? Survey.streams(in: FileScanner(file), verifiedFrames: frames)) ?? []
    var end = 0
    for stream in streams {
        try require(end <= stream.bytes.lowerBound, "Streams follow one another.")
        end = stream.bytes.upperBound
        try require(end <= input.count, "A stream lies within the file.")
        if case .sndfile(let source) = stream.engine {
            var bytes = [UInt8](repeating: 0, count: source.splice.size)
            _ = bytes.withUnsafeMutableBytes { source.splice.read(file, into: $0, at: 0) }
        }
    }
    try require((try? file.checkReads()) != nil, "Nothing is read past the end.")
    return !streams.isEmpty
}

/// A second of stereo at 1 kHz, as 8-bit AU. scripts/fuzz adds other formats.
let shortAudio: [UInt8] = {
    let header: [UInt32] = [0x2E73_6E64, 24, 2000, 2, 1000, 2]
    let samples = (0..<2000).map { UInt8(truncatingIfNeeded: $0 * $0 / 97) }
    return header.map(\.bigEndian).withUnsafeBytes(Array.init) + samples
}()
