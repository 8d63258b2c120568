/// Opens the decoder that suits a stream, for the tracks that a job has chosen.
struct DecoderFactory {
    /// Keeps a stream's packet index, so that the decoders of all its segments share one.
    private final class IndexCache {
        var index: PacketIndex?
    }

    /// A smaller Vorbis stream is decoded before FFmpeg's libraries would have loaded.
    private static let smallestVorbisForLibav = 3 << 19

    let input: DecodeInput
    let ffmpeg: any FFmpegAccess
    var keepAlive: () -> Void = {}
    /// Whether decoders may take the fast ways that hold only for a regular file.
    var maySeek = false
    /// The format's usual library has failed on this file.
    var prefersFFmpeg = false
    var prefersFFmpegProgram = false
    /// The most channels in the file, once they are known to change. Else zero.
    var channelCount = 0

    private let cache = IndexCache()

    init(input: DecodeInput, ffmpeg: any FFmpegAccess) {
        self.input = input
        self.ffmpeg = ffmpeg
    }

    /// Several threads may call this at once, but only after one call has returned.
    func open(_ stream: Stream) throws -> any StreamDecoder {
        if let decoder = try openWithoutFFmpeg(stream) { return decoder }
        let numbers = input.tracks.numbers
        guard numbers.count > 1 else { return try openTrack(numbers.first, of: stream) }
        var inOrder = self
        inOrder.maySeek = false
        // Each track keeps its own channels.
        inOrder.channelCount = 0
        return TrackCombiner(try numbers.map { try inOrder.openTrack($0, of: stream) })
    }

    /// Nil if the stream needs FFmpeg to read its container.
    func openWithoutFFmpeg(_ stream: Stream) throws -> (any StreamDecoder)? {
        let decoder: (any StreamDecoder)?
        switch stream.engine {
        case .noSamples: throw DecodeError.noFrames
        case .mpg123(let index): decoder = MPEGDecoder(index, of: input.file)
        case .sndfile(let source) where !prefersFFmpeg:
            decoder = SndfileDecoder(source, of: input.file, isSixteenBit: input.isSixteenBit)
        case .ogg(let index) where !prefersFFmpeg:
            decoder = try packetDecoder(for: index).map {
                OggDecoder(index, decoder: $0, of: input.file)
            }
        case .sndfile, .ogg, .ffmpeg: decoder = nil
        }
        if decoder != nil, let missing = input.tracks.numbers.first(where: { $0 > 1 }) {
            throw DecodeError.noTrack(missing, among: 1)
        }
        return decoder
    }

    /// Nil if the stream would need the ffmpeg program, which cannot seek.
    func openWithLibav(_ stream: Stream) throws -> (any StreamDecoder)? {
        do {
            return try ffmpeg.loadLibraries() ? open(stream) : nil
        } catch is Restart {
            return nil
        }
    }

    private func packetDecoder(for index: OggIndex) throws -> (any PacketDecoder)? {
        // libavcodec puts more than two channels in another order, and restarts at a gap differently.
        if maySeek, let vorbis = index.codec as? VorbisCodec, vorbis.format.channelCount <= 2,
            index.gaps.isEmpty,
            index.splice.size >= Self.smallestVorbisForLibav || input.arrived != nil,
            try ffmpeg.loadLibraries(), let decoder = vorbis.makeLibavDecoder()
        {
            return decoder
        }
        return index.codec.makeDecoder()
    }

    /// With no `number`, opens the default track.
    private func openTrack(_ number: Int?, of stream: Stream) throws -> TrackDecoder {
        if !prefersFFmpegProgram, try ffmpeg.loadLibraries(),
            let decoder = try openWithLibraries(number, of: stream)
        {
            return decoder
        }
        let request = FFmpegRequest(
            input: input.number, format: stream.format, bytes: stream.bytes,
            channelCount: channelCount)
        let reader = try FFmpegTrackReader(
            stream, track: stream.isLive ? number ?? 1 : number, request: request, ffmpeg: ffmpeg)
        return try TrackDecoder(reader, of: stream)
    }

    /// Nil if the libraries have no decoder for the track, though the program may have.
    private func openWithLibraries(_ number: Int?, of stream: Stream) throws -> TrackDecoder? {
        if maySeek, let index = cache.index {
            let reader = try IndexedTrackReader(index, of: stream, in: input.file)
            return try TrackDecoder(reader, of: stream, seekableFrames: index.frames)
        }
        let demuxer = try LibavDemuxer(stream, of: input.file, track: number)
        if maySeek, PacketIndex.mayIndex(stream), PacketIndex.mayIndex(trackOf: demuxer) {
            let scanner = FileScanner(input.file, keepAlive: keepAlive)
            cache.index = PacketIndex(demuxer, of: stream, in: scanner, arrived: input.arrived)
            var next = self
            next.maySeek = cache.index != nil
            return try next.openWithLibraries(number, of: stream)
        }
        // The program could not start over on a pipe, whose first bytes are gone.
        let mayUseProgram = ffmpeg.hasProgram && !stream.isLive
        guard let reader = LibavTrackReader(demuxer, leavesChangesToProgram: mayUseProgram) else {
            if mayUseProgram { return nil }
            throw stream.failure
        }
        return try TrackDecoder(reader, of: stream)
    }
}
