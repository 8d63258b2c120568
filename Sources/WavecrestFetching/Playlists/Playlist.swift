import WavecrestText

/// A playlist of HTTP Live Streaming (RFC 8216). Its URIs are as written, and so may be relative.
package enum Playlist: Equatable {
    /// A master playlist, of which only the URI of the best media playlist for sound is kept.
    case master(String)
    case media(Media)

    package struct Media: Equatable {
        package var segments: [Segment] = []
        /// The number of the first segment. It rises as a live playlist drops old ones.
        var firstNumber = 0
        /// The longest that a segment may be, in seconds.
        var targetDuration = 6.0
        var isFinished = false
    }

    package struct Segment: Equatable {
        var resource: Resource
        var duration: Double
        /// What has to come before it to be decoded: the header of a fragmented MP4.
        var header: Resource?
        /// Whether its clock or its format may differ from those of the segment before it.
        var startsAnew = false
        /// Whether the origin has marked it as missing.
        var isMissing = false
    }

    /// A file, or a part of one.
    struct Resource: Equatable {
        var uri: String
        var range: Range<Int>?
    }

    /// Why a playlist is refused. `predicate` follows "The playlist …".
    package struct Fault: Error {
        var kind = FetchError.Kind.unsupported
        let predicate: String
    }

    static let mostBytes = 8 << 20
    /// Over a day in segments of two seconds.
    static let mostSegments = 50_000

    private static let mark = Array("#EXTM3U".utf8)
    private static let byteOrderMark: [UInt8] = [0xEF, 0xBB, 0xBF]

    /// Whether a file that starts with these bytes, however few, could be a playlist.
    static func mayBegin(with bytes: [UInt8]) -> Bool {
        let text = withoutLead(bytes.prefix(64))
        return bytes.count < 64 ? zip(text, mark).allSatisfy(==) : text.starts(with: mark)
    }

    /// Nil if it is not for HTTP Live Streaming, as a plain list of songs is not.
    package init?(_ bytes: [UInt8]) throws(Fault) {
        let text = Self.withoutLead(bytes[...])
        guard text.starts(with: Self.mark) else { return nil }
        var parser = PlaylistParser()
        // Bytes that are not ASCII can matter only in URIs, which need them percent-encoded.
        let ascii = text.percentEncoded { $0 < 0x80 }
        for (index, line) in ascii.split(
            omittingEmptySubsequences: false, whereSeparator: \.isNewline
        )
        .enumerated() {
            try parser.take(line.trimmed, number: index + 1)
        }
        guard let playlist = try parser.finish() else { return nil }
        self = playlist
    }

    /// Drops a byte order mark and white space, which editors leave at the start.
    private static func withoutLead(_ bytes: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
        bytes.drop { $0 <= 0x20 || byteOrderMark.contains($0) }
    }
}
