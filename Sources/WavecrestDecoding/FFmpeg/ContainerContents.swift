/// What FFmpeg finds in a container before it decodes. Its libraries and its program give the same.
struct ContainerContents {
    /// One sound track, as the container describes it.
    struct SoundTrack {
        var codec: String
        var channelCount: Int
        var language: String?
        /// What MP4 calls the track, which stands in for a title.
        var name: String?
        var isMarkedDefault: Bool
        /// The bits in a decoded sample.
        var bitDepth: Int
        /// Zero if it is not stated.
        var bitRate: Int
        /// The track's own title, artist and album.
        var tags = Metadata()
    }

    private static let losslessCodecs = [
        "flac", "alac", "wavpack", "tta", "ape", "truehd", "mlp", "wmalossless",
    ]

    private static let fullScales: [String: FullScale] = [
        "pcm_mulaw": .muLaw, "pcm_alaw": .aLaw, "pcm_u8": .eightBit, "pcm_s8": .eightBit,
    ]

    var soundTracks: [SoundTrack] = []
    /// Cover art does not count.
    var hasVideo = false
    /// When the earliest track starts, in seconds on the file's clock.
    var start: Double?
    /// The length that the container claims, in seconds.
    var duration: Double?
    /// The file's tags and chapters. The chapters' times are on the file's clock.
    var metadata = Metadata()

    /// The number of the first track that is marked as default or enabled, or else 1.
    var defaultTrack: Int { (soundTracks.firstIndex(where: \.isMarkedDefault) ?? 0) + 1 }

    /// Whether there is nothing that a sound track has to line up with.
    var hasOneTrack: Bool { soundTracks.count == 1 && !hasVideo }

    mutating func add(_ track: SoundTrack) {
        if soundTracks.count < Track.mostListed { soundTracks.append(track) }
    }

    func requireTrack(_ number: Int) throws(DecodeError) {
        guard !soundTracks.isEmpty else { throw .noSoundTrack(isVideo: hasVideo) }
        guard number <= soundTracks.count else { throw .noTrack(number, among: soundTracks.count) }
    }

    /// What users are told of the file when track `number` is read.
    func details(ofTrack number: Int, startTime: Double) -> StreamDetails {
        var details = StreamDetails(startTime: startTime, metadata: metadata)
        details.metadata.chapters = metadata.chapters.map {
            Chapter(start: $0.start - startTime, end: $0.end - startTime, title: $0.title)
        }
        let track = soundTracks[number - 1]
        details.fullScale = Self.fullScales[track.codec] ?? .usual
        details.hasVideo = hasVideo
        // Ogg keeps its tags on the track, and they stay there when it is converted to WebM.
        if hasOneTrack { details.metadata.fill(from: track.tags) }
        let isPCM = track.codec.hasPrefix("pcm_") && !track.codec.hasSuffix("law")
        if isPCM || Self.losslessCodecs.contains(track.codec) {
            details.metadata.bitDepth = track.bitDepth > 0 ? track.bitDepth : nil
        } else if track.bitRate > 0 {
            details.metadata.bitRate = track.bitRate
        }
        guard soundTracks.count > 1 else { return details }
        details.tracksRead = [number]
        details.tracks = zip(1..., soundTracks).map { number, track in
            Track(
                number: number, format: track.codec, channelCount: track.channelCount,
                language: track.language == "und" ? nil : track.language,
                title: track.tags.title ?? track.name,
                isDefault: number == defaultTrack)
        }
        return details
    }
}
