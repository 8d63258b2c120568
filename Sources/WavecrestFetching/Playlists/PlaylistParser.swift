import WavecrestText

/// Reads the lines of a playlist in order. Tags that it does not know are passed over.
struct PlaylistParser {
    private typealias Attributes = [String: String]

    private static let soundCodecs = ["mp4a", "ac-3", "ec-3", "opus", "flac", "alac", "mp3"]

    private var isForStreaming = false
    private var lineNumber = 0

    private var media = Playlist.Media()
    /// What the tags have said of the segment whose URI comes next.
    private var next = Playlist.Segment(resource: .init(uri: ""), duration: 0)

    /// The same programme at several bit rates, in a master playlist.
    private var variants: [Attributes] = []
    /// Sound that is apart from the video, perhaps in several languages.
    private var renditions: [Attributes] = []
    private var awaitsVariantURI = false

    mutating func take(_ line: some StringProtocol, number: Int) throws(Playlist.Fault) {
        lineNumber = number
        guard line.hasPrefix("#") else { return line.isEmpty ? () : try take(uri: String(line)) }
        let tag = line.prefix { $0 != ":" }.uppercased()
        let value = String(String(line).dropFirst(tag.count + 1).trimmed)
        if tag.hasPrefix("#EXT-X-") { isForStreaming = true }
        switch tag {
        case "#EXTINF": next.duration = Self.seconds(value.prefix { $0 != "," }) ?? 0
        case "#EXT-X-BYTERANGE":
            next.resource.range = try range(
                value, after: media.segments.last?.resource.range?.upperBound ?? 0)
        case "#EXT-X-MAP":
            let attributes = Self.attributes(value)
            guard let uri = attributes["URI"] else { throw malformed("EXT-X-MAP has no URI") }
            var header = Playlist.Resource(uri: uri)
            if let text = attributes["BYTERANGE"] { header.range = try range(text, after: 0) }
            next.header = header
        case "#EXT-X-DISCONTINUITY": next.startsAnew = true
        case "#EXT-X-GAP": next.isMissing = true
        case "#EXT-X-MEDIA-SEQUENCE":
            guard let first = Int(value), (0..<1 << 62).contains(first) else {
                throw malformed("EXT-X-MEDIA-SEQUENCE is not a whole number")
            }
            media.firstNumber = first
        case "#EXT-X-TARGETDURATION": media.targetDuration = Self.seconds(value[...]) ?? 6
        case "#EXT-X-ENDLIST": media.isFinished = true
        case "#EXT-X-PLAYLIST-TYPE": if value.uppercased() == "VOD" { media.isFinished = true }
        case "#EXT-X-KEY":
            guard Self.attributes(value)["METHOD"]?.uppercased() != "NONE" else { break }
            throw Playlist.Fault(
                predicate: "is encrypted, and Wavecrest does not decrypt. Use a copy that is not.")
        case "#EXT-X-STREAM-INF":
            variants.append(Self.attributes(value))
            awaitsVariantURI = true
        case "#EXT-X-MEDIA":
            let attributes = Self.attributes(value)
            if attributes["TYPE"] == "AUDIO" { renditions.append(attributes) }
        default: break
        }
    }

    /// Nil if no tag of HTTP Live Streaming was found.
    func finish() throws(Playlist.Fault) -> Playlist? {
        guard isForStreaming else { return nil }
        if let uri = bestMediaPlaylist { return .master(uri) }
        guard !media.segments.isEmpty || !media.isFinished && variants.isEmpty else {
            throw Playlist.Fault(predicate: "lists no audio.")
        }
        return .media(media)
    }

    private mutating func take(uri: String) throws(Playlist.Fault) {
        if awaitsVariantURI {
            variants[variants.count - 1]["URI"] = uri
            awaitsVariantURI = false
            return
        }
        guard media.segments.count < Playlist.mostSegments else {
            throw Playlist.Fault(
                kind: .tooLarge,
                predicate: "has more than \(Playlist.mostSegments) segments. Use longer segments.")
        }
        next.resource.uri = uri
        media.segments.append(next)
        next = Playlist.Segment(resource: .init(uri: ""), duration: 0, header: next.header)
    }

    /// The best variant that is only sound, or else the smallest, since its video is not needed.
    /// Where that variant's sound has playlists of its own, it is the default one of those.
    private var bestMediaPlaylist: String? {
        func bandwidth(_ variant: Attributes) -> Int {
            variant["BANDWIDTH"].flatMap { Int($0) } ?? 0
        }
        func codecsThatAreSound(_ variant: Attributes) -> [Bool] {
            (variant["CODECS"] ?? "").lowercased().split(separator: ",").map { codec in
                Self.soundCodecs.contains { codec.trimmed.hasPrefix($0) }
            }
        }
        let listed = variants.filter { $0["URI"] != nil }
        let onlySound = listed.filter { Set(codecsThatAreSound($0)) == [true] }
        let withSound = listed.filter { Set(codecsThatAreSound($0)) != [false] }
        let variant =
            onlySound.max { bandwidth($0) < bandwidth($1) }
            ?? (withSound.isEmpty ? listed : withSound).min { bandwidth($0) < bandwidth($1) }
        let group = renditions.filter { variant == nil || $0["GROUP-ID"] == variant?["AUDIO"] }
        let rendition = group.first { $0["DEFAULT"] == "YES" } ?? group.first
        return rendition?["URI"] ?? variant?["URI"]
    }

    /// Reads "LENGTH@OFFSET". With no offset, the range starts at `previousEnd`.
    private func range(_ text: String, after previousEnd: Int) throws(Playlist.Fault) -> Range<Int>
    {
        let numbers = text.split(separator: "@").map { Int($0.trimmed) }
        guard let length = numbers.first ?? nil, (1..<1 << 40).contains(length),
            let start = numbers.count > 1 ? numbers[1] : previousEnd, (0..<1 << 60).contains(start)
        else { throw malformed("a byte range is not LENGTH@OFFSET") }
        return start..<start + length
    }

    private func malformed(_ cause: String) -> Playlist.Fault {
        Playlist.Fault(predicate: "has a fault in line \(lineNumber): \(cause).")
    }

    private static func seconds(_ text: Substring) -> Double? {
        Double(text.trimmed).flatMap { (0...1e6).contains($0) ? $0 : nil }
    }

    /// Reads a list such as `BANDWIDTH=64000,CODECS="mp4a.40.2,avc1.4d401e"`.
    private static func attributes(_ text: String) -> Attributes {
        var isQuoted = false
        let pairs = text.split { character in
            if character == "\"" { isQuoted.toggle() }
            return character == "," && !isQuoted
        }
        var attributes: Attributes = [:]
        for pair in pairs {
            let name = pair.prefix { $0 != "=" }
            attributes[name.trimmed.uppercased()] = String(
                pair.dropFirst(name.count + 1).trimmed.filter { $0 != "\"" })
        }
        return attributes
    }
}
