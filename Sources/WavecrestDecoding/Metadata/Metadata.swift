import WavecrestSystem
import WavecrestText

/// What a file says about itself: its tags, its chapters and how it is encoded.
///
/// All of its texts come from the file. Each is one line of at most 250 bytes.
public struct Metadata: Hashable, Sendable {
    /// Chapters after this many are left out.
    static let mostChapters = 1000
    /// Of a larger block of tags, which would hold pictures, only this many bytes are read.
    static let mostBytes = 16 << 20

    /// The tag "title".
    public package(set) var title: String?
    /// The tag "artist".
    public package(set) var artist: String?
    /// The tag "album".
    public package(set) var album: String?
    /// In the order of their starts, and within the audio.
    public package(set) var chapters: [Chapter] = []
    /// The bits in a sample, for lossless audio.
    public package(set) var bitDepth: Int?
    /// The mean bits a second, to the nearest thousand, for lossy audio.
    public package(set) var bitRate: Int?

    /// Sets the tag that has this name in Vorbis comments, APE tags or FFmpeg, unless it is set.
    mutating func add(tag name: String, _ text: String?) {
        switch name.lowercased() {
        case "title": title = title ?? text
        case "artist": artist = artist ?? text
        case "album": album = album ?? text
        default: break
        }
    }

    mutating func add(_ chapter: Chapter) {
        if chapters.count < Self.mostChapters { chapters.append(chapter) }
    }

    /// Takes from `other` whatever is missing here.
    mutating func fill(from other: Metadata) {
        title = title ?? other.title
        artist = artist ?? other.artist
        album = album ?? other.album
        if chapters.isEmpty { chapters = other.chapters }
        bitDepth = bitDepth ?? other.bitDepth
        bitRate = bitRate ?? other.bitRate
    }

    /// Allows for a stream that is joined to this one. The lower depth counts, and none if either is
    /// lossy. A bit rate is kept only if both state the same.
    mutating func joinEncoding(of next: Metadata) {
        bitDepth = bitDepth.flatMap { depth in next.bitDepth.map { min(depth, $0) } }
        if bitRate != next.bitRate { bitRate = nil }
    }

    /// Sorts the chapters and keeps them within `duration`. One with no end lasts until the next.
    mutating func fitChapters(to duration: Double) {
        let sorted = chapters.filter { $0.start < duration }.sorted { $0.start < $1.start }
        chapters = zip(sorted, sorted.dropFirst().map(\.start) + [duration]).map { chapter, next in
            let start = max(chapter.start, 0)
            let end = chapter.end > start ? min(chapter.end, duration) : max(next, start)
            return Chapter(start: start, end: end, title: chapter.title)
        }
    }
}

/// A named part of the audio. Its times are in seconds.
public struct Chapter: Hashable, Sendable {
    /// When it begins.
    public package(set) var start: Double
    /// When it ends.
    public package(set) var end: Double
    /// Its name, if the file gives one.
    public package(set) var title: String?
}

extension String {
    private static let longestTag = 250

    /// UTF-8 from a tag, as one short line: control characters become spaces. Nil if it is blank.
    init?(tag bytes: some Collection<UInt8>) {
        var text = ""
        for scalar in String(decoding: bytes.prefix(4 * Self.longestTag), as: UTF8.self)
            .unicodeScalars
        {
            let shown = scalar.properties.generalCategory == .control ? " " : scalar
            guard text.utf8.count + shown.utf8.count <= Self.longestTag else { break }
            text.unicodeScalars.append(shown)
        }
        self = text.trimmed
        if isEmpty { return nil }
    }

    /// The same for a string from a C library, which may be null.
    init?(tag text: UnsafePointer<CChar>?) {
        guard let text else { return nil }
        self.init(tag: String(cString: text).utf8)
    }
}

extension Metadata: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        for text in [title, artist, album] { writer.write(text ?? "") }
        writer.write(list: chapters)
        writer.write(bitDepth ?? 0)
        writer.write(bitRate ?? 0)
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        title = try reader.readTagText()
        artist = try reader.readTagText()
        album = try reader.readTagText()
        chapters = try reader.readList(atMost: Self.mostChapters)
        let depth = try reader.read(in: 0...Int.max)
        let rate = try reader.read(in: 0...Int.max)
        bitDepth = depth > 0 ? depth : nil
        bitRate = rate > 0 ? rate : nil
    }
}

extension Chapter: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        writer.write(start)
        writer.write(end)
        writer.write(title ?? "")
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        start = try reader.read(in: 0...Double.greatestFiniteMagnitude)
        end = try reader.read(in: start...Double.greatestFiniteMagnitude)
        title = try reader.readTagText()
    }
}

extension Metadata {
    /// No tags and no chapters.
    package static let empty = Metadata()
}
