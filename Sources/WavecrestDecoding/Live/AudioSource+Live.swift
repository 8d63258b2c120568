import WavecrestSystem

extension AudioSource {
    /// Where the stream starts in the first bytes of a broadcast. Nil if more bytes are needed.
    func liveStart() throws -> Survey.Start? {
        guard input.tracks.numbers.count <= 1 else { throw DecodeError.liveTracks }
        guard let start = try Survey.firstStream(whileArriving: scanner) else {
            // No broadcast begins with text. This throws the error that says what it is.
            if scanner.bytes(at: 0, count: 4096).isText { _ = try streams() }
            return nil
        }
        if [.m4a, .mp4].contains(start.format), let stream = try? streams().first,
            stream.lacksMovie, scanner.bytes(at: start.offset, count: 4096).find("mdat") != nil
        {
            throw DecodeError.unfollowableRecording
        }
        if start.format.isMPEGAudio, let missing = input.tracks.numbers.first(where: { $0 > 1 }) {
            throw DecodeError.noTrack(missing, among: 1)
        }
        return start
    }

    /// A decoder for an input that is a pipe. Only MPEG audio does without FFmpeg.
    func openLive(_ format: FileFormat) throws -> any StreamDecoder {
        if format.isMPEGAudio, let decoder = MPEGPipeDecoder(input.file) { return decoder }
        return try DecoderFactory(input: input, ffmpeg: context.ffmpeg)
            .open(Stream(format: format, bytes: 0..<0))
    }

    func check(_ format: StreamFormat) throws {
        guard format.isPossible else { throw DecodeError.unreadable }
        try context.limits.check(channelCount: format.channelCount)
    }

    func report(_ part: LivePart) throws { try context.meter.send(part) }
}

extension FileFormat {
    fileprivate var isMPEGAudio: Bool { [.mp3, .mp2, .mp1].contains(self) }
}
