extension Metadata {
    /// Gathers the metadata of a file from all the places that may hold some.
    ///
    /// - Parameters:
    ///   - stream: The file's first stream.
    ///   - decoded: What the decoder of that stream found, which for FFmpeg is nearly everything.
    init(
        of stream: Stream, decoded: Metadata, hasVideo: Bool, info: AudioInfo,
        in scanner: FileScanner
    ) {
        self.init()
        // Where a file has several kinds of tag, the earlier in this list counts.
        let sources = [
            stream.comments?.metadata,
            stream.id3Offset.flatMap { Metadata(id3At: $0, in: scanner) },
            stream.pcmTags.flatMap { SndfileHandle($0, of: scanner.file)?.metadata },
            decoded,
            Metadata(id3At: 0, in: scanner),
            Metadata(apeTagIn: scanner),
            Metadata(id3v1In: scanner),
        ]
        for case let source? in sources { fill(from: source) }
        fitChapters(to: info.duration)

        // These formats hold nothing but frames, and FFmpeg only guesses their rate from the first.
        let isBare = [.aac, .latm, .amr].contains(stream.format)
        let isOnlySound = info.tracks.isEmpty && !hasVideo && !stream.mayHoldVideo
        if bitDepth == nil, isBare || bitRate == nil, isOnlySound {
            // A cover may lie in an ID3 tag before the stream, or among its comments.
            let covers = stream.comments?.pictures.reduce(0) { $0 + $1.count } ?? 0
            let size = scanner.size - stream.bytes.lowerBound - covers
            bitRate = Int(min(Double(8 * size) / info.duration, 1e12))
        }
        bitRate = bitRate.map { ($0 + 500) / 1000 * 1000 }.flatMap { $0 > 0 ? $0 : nil }
    }
}
