/// Finds the streams in a file and what is wrong with their headers, without decoding.
///
/// Decoding libraries believe headers, and where files are joined they stop silently after the
/// first. So each is given one stream at a time, with its header corrected.
enum Survey {
    static let mostStreams = 10_000

    typealias Start = (format: FileFormat, offset: Int)

    /// Pass `verifiedFrames`, the file's length, if an earlier decode found that it could seek in
    /// the file. The slow search for joins and damage is then skipped.
    static func streams(in scanner: FileScanner, verifiedFrames: Int? = nil) throws(DecodeError)
        -> [Stream]
    {
        guard scanner.size > 0 else { throw .empty }
        var next: Start? = try firstStream(in: scanner)
        var streams: [Stream] = []
        while let (format, start) = next {
            let rest = start..<scanner.size
            let found: [Stream] =
                switch format {
                case .wav, .rf64, .w64, .aiff, .caf, .au:
                    [PCMContainer.survey(format, in: rest, of: scanner)]
                case .flac: FLACContainer.survey(rest, of: scanner, verifiedFrames: verifiedFrames)
                case .ogg, .opus:
                    [
                        OggContainer.survey(
                            format, in: rest, of: scanner, checksPages: verifiedFrames == nil)
                    ]
                case .mp3, .mp2, .mp1: [MPEGIndex.survey(rest, of: scanner)]
                default: [FFmpegContainer.survey(format, in: rest, of: scanner)]
                }
            streams += found
            guard streams.count <= mostStreams else { throw .tooManyStreams }
            next = stream(after: max(streams.last?.bytes.upperBound ?? 0, start + 1), in: scanner)
        }
        return streams
    }

    /// The first stream of a file that is still arriving. Nil if more bytes may yet show one, and
    /// an error only if the whole file is bound to get the same.
    static func firstStream(whileArriving scanner: FileScanner) throws(DecodeError) -> Start? {
        do {
            return try firstStream(in: scanner)
        } catch {
            let afterTags = scanner.skipTags(from: 0)
            let start = scanner.skipTags(from: scanner.skipZeros(from: afterTags))
            let head = scanner.bytes(at: 0, count: Sniffer.formatReach)
            let hasOtherSignature =
                start == 0 && head.count == Sniffer.formatReach && NonAudio.binary(head) != nil
            guard hasOtherSignature || start + Sniffer.reach <= scanner.size else { return nil }
            throw error
        }
    }

    private static func firstStream(in scanner: FileScanner) throws(DecodeError) -> Start {
        if let found = stream(after: 0, in: scanner) { return found }
        let start = scanner.skipTags(from: 0)
        switch Sniffer.identify(scanner.bytes(at: start, count: Sniffer.reach)) {
        case .audio(let format, let offset):
            return (format, start + offset)
        case .other(let description, let remedy):
            if start > 0 {
                // A tag may claim more bytes than it has.
                let inside = Sniffer.identify(scanner.bytes(at: 0, count: Sniffer.reach))
                if case .audio(let format, let offset) = inside { return (format, offset) }
                if start > scanner.size { throw .cutInsideTag }
                if scanner.skipZeros(from: start) == scanner.size { throw .noFrames }
            }
            throw DecodeError(.unsupportedFormat, "The file \(description). \(remedy)")
        }
    }

    /// The stream that follows `offset`, with nothing but tags and zeros before it.
    static func stream(after offset: Int, in scanner: FileScanner) -> Start? {
        func stream(at start: Int) -> Start? {
            Sniffer.format(at: start, of: scanner).map { ($0, start) }
        }
        let start = scanner.skipTags(from: offset)
        return stream(at: start)
            ?? stream(at: scanner.skipTags(from: scanner.skipZeros(from: start)))
    }
}
