/// Fetches the segments of a playlist in order, and reloads a live playlist for more.
final class PlaylistReader {
    /// A live playlist is read from this many seconds before its end.
    private static let backlog = 60.0

    private let session: Session
    /// Where the media playlist is reloaded from.
    private let url: AudioURL
    private var media: Playlist.Media
    /// What the segments' URIs are relative to.
    private var base: AudioURL
    /// The number of the segment that is fetched next.
    private var next = 0
    private var sentHeader: Playlist.Resource?
    private var hasSentSegment = false
    /// The seconds that were missed since the last segment, if the next does not continue it.
    private var gap: Double?
    /// When the playlist last had new segments.
    private var lastGrowth = ContinuousClock.now

    init(_ playlist: Playlist, at url: AudioURL, session: Session) throws {
        self.session = session
        switch playlist {
        case .media(let media):
            (self.media, base) = (media, url)
            self.url = session.home
        case .master(let uri):
            self.url = try url.resolving(uri)
            (media, base) = try session.mediaPlaylist(at: self.url)
        }
        var seconds = 0.0
        let recent = media.segments.reversed().prefix { segment in
            defer { seconds += segment.duration }
            return media.isFinished || seconds < Self.backlog
        }
        next = end - recent.count
    }

    /// In seconds. Nil while the playlist is live.
    var duration: Double? { media.isFinished ? media.segments.reduce(0) { $0 + $1.duration } : nil }

    /// Returns when the playlist has ended. After an error, calling it again goes on with the next
    /// segment, and reports the lost one as a gap.
    func read(into sink: @escaping (LiveEvent) throws -> Void) throws {
        while true {
            while next < end { try fetch(takeSegment(), into: sink) }
            if media.isFinished { return }
            try session.pause(seconds: min(max(media.targetDuration / 2, 0.5), 5))
            try reload()
        }
    }

    private var end: Int { media.firstNumber + media.segments.count }

    /// The next segment, joined with those that directly follow it in the same file.
    private func takeSegment() -> Playlist.Segment {
        var segment = media.segments[next - media.firstNumber]
        next += 1
        for later in media.segments[(next - media.firstNumber)...] {
            guard let range = segment.resource.range, let more = later.resource.range,
                more.lowerBound == range.upperBound, later.resource.uri == segment.resource.uri,
                later.header == segment.header, !later.startsAnew,
                later.isMissing == segment.isMissing
            else { break }
            segment.resource.range = range.lowerBound..<more.upperBound
            segment.duration += later.duration
            next += 1
        }
        return segment
    }

    private func fetch(_ segment: Playlist.Segment, into sink: @escaping (LiveEvent) throws -> Void)
        throws
    {
        if segment.isMissing {
            // In a finished playlist, the timestamps of the later segments show the hole.
            if !media.isFinished { gap = (gap ?? 0) + segment.duration }
            return
        }
        let startsAnew = gap != nil || segment.startsAnew || segment.header != sentHeader
        if startsAnew, hasSentSegment { try sink(.gap(seconds: gap ?? 0)) }
        // This stands if the segment fails.
        gap = segment.duration
        let header = startsAnew ? segment.header : nil
        for resource in [header, segment.resource].compactMap(\.self) {
            let url = try base.resolving(resource.uri)
            do {
                if let range = resource.range {
                    try session.read(range, of: url) { try sink(.bytes($0)) }
                } else {
                    try session.read(url) { try sink(.bytes($0)) }
                }
            } catch let error as FetchError where error.originStatus != nil {
                throw FetchError(
                    error.kind, originStatus: error.originStatus,
                    "A segment of the playlist \(base.redacted) failed: \(error.message)")
            }
        }
        gap = nil
        sentHeader = segment.header
        hasSentSegment = true
    }

    private func reload() throws {
        (media, base) = try session.mediaPlaylist(at: url)
        if next < media.firstNumber {
            gap = (gap ?? 0) + Double(media.firstNumber - next) * media.targetDuration
            next = media.firstNumber
        } else if next > end + 3 {
            // A cache may serve a slightly older playlist. One this far back has begun again.
            gap = gap ?? 0
            next = media.firstNumber
        }
        if next < end { noteGrowth() }
    }

    /// An encoder that was off the air starts anew, and only the clock shows for how long. That is
    /// the wait for the new segments, less their length. A little is the usual unevenness.
    private func noteGrowth() {
        let added = media.segments[(next - media.firstNumber)...]
        let lost = (.now - lastGrowth) / .seconds(1) - added.reduce(0) { $0 + $1.duration }
        lastGrowth = .now
        guard gap != nil || added.contains(where: \.startsAnew), lost > 2 * media.targetDuration
        else { return }
        gap = max(gap ?? 0, lost)
    }
}
