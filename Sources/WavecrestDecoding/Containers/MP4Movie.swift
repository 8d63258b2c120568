/// What we need from an MP4's `moov` box (ISO/IEC 14496-12) that FFmpeg does not hand over.
struct MP4Movie: Sendable {
    struct SoundTrack: Sendable {
        /// The time on the file's clock, in seconds, at which the encoder's padding begins. Only
        /// some versions of FFmpeg remove that padding.
        var soundEnd: Double?
        /// Whether its timestamps count its frames exactly, so that ffmpeg can seek to a frame.
        var hasEvenTimes = false
    }

    private static let mostBoxes = 1024

    private(set) var soundTracks: [SoundTrack] = []
    private(set) var hasVideo = false
    /// Whether its packets are listed in later `moof` boxes.
    let isFragmented: Bool
    /// Whether the encoder's delay is stated only in Apple's iTunSMPB tag.
    private(set) var statesDelayInTag = false

    /// `body` is the `moov` box without its header.
    init(_ body: Range<Int>, in scanner: FileScanner) {
        func boxes(_ path: String..., in parent: Range<Int>) -> [Range<Int>] {
            path.reduce([parent]) { found, name in
                found.flatMap { Self.children(named: name, of: $0, in: scanner) }
            }
        }
        func start(of box: Range<Int>?) -> [UInt8] {
            box.map { scanner.bytes(at: $0.lowerBound, count: min($0.count, 64)) } ?? []
        }
        isFragmented = !boxes("mvex", in: body).isEmpty
        let movieScale = Self.timeScale(start(of: boxes("mvhd", in: body).first))
        let taggedEnd = boxes("udta", in: body).first.flatMap {
            Self.taggedEnd(in: $0, of: scanner)
        }

        for track in boxes("trak", in: body) {
            let handler = start(of: boxes("mdia", "hdlr", in: track).first)
            if handler.has("vide", at: 8) { hasVideo = true }
            guard handler.has("soun", at: 8) else { continue }
            let scale = Self.timeScale(start(of: boxes("mdia", "mdhd", in: track).first))
            let edits = Self.edits(start(of: boxes("edts", "elst", in: track).first))
            let times = boxes("mdia", "minf", "stbl", "stts", in: track).first.map {
                Self.packetTimes($0, in: scanner)
            }
            var sound = SoundTrack()
            if !isFragmented, let times, let edits {
                sound.hasEvenTimes = times.areEven && edits.count <= 1
                if edits.isEmpty {
                    statesDelayInTag = taggedEnd != nil
                    sound.soundEnd = Self.end(taggedEnd.map { $0 / scale }, of: times.total / scale)
                } else if let last = edits.last,
                    edits.dropLast().allSatisfy({ $0.mediaTime == nil })
                {
                    let lead = edits.dropLast().reduce(0) { $0 + $1.duration } / movieScale
                    let all = (times.total - (last.mediaTime ?? 0)) / scale
                    sound.soundEnd = Self.end(last.duration / movieScale, of: all).map { lead + $0 }
                }
            }
            soundTracks.append(sound)
        }
    }

    /// Some writers leave the padding out of the last packet's length, and others only out of the
    /// edit or a tag. Their word is taken only if it cuts off no more than padding can be.
    private static func end(_ stated: Double?, of packetsEnd: Double) -> Double? {
        let longestPadding = 0.2
        let end = stated.flatMap { packetsEnd - $0 < longestPadding ? min($0, packetsEnd) : nil }
        return (end ?? packetsEnd) > 0 && packetsEnd.isFinite ? end ?? packetsEnd : nil
    }

    /// The bodies of the boxes with this name that lie directly in `parent`.
    static func children(named name: String, of parent: Range<Int>, in scanner: FileScanner)
        -> [Range<Int>]
    {
        var found: [Range<Int>] = []
        var offset = parent.lowerBound
        for _ in 0..<mostBoxes {
            let head = scanner.bytes(at: offset, count: 8)
            let size = head.number(at: 0, width: 4)
            guard size >= 8, offset + size <= parent.upperBound else { break }
            if head.has(name, at: 4) { found.append(offset + 8..<offset + size) }
            offset += size
        }
        return found
    }

    /// The ticks in a second, from an `mvhd` or `mdhd` box. Version 1 has wider dates before it.
    private static func timeScale(_ box: [UInt8]) -> Double {
        Double(box.number(at: box.number(at: 0) == 1 ? 20 : 12, width: 4))
    }

    /// The entries of an edit list. One with no `mediaTime` is a pause. Nil if there are over two.
    private static func edits(_ box: [UInt8]) -> [(duration: Double, mediaTime: Double?)]? {
        let width = box.number(at: 0) == 1 ? 8 : 4
        let count = box.number(at: 4, width: 4)
        guard count <= 2 else { return nil }
        return (0..<count).map { index in
            let offset = 8 + index * (2 * width + 4)
            let isPause = box.number(at: offset + width) == 0xFF
            return (
                Double(box.number(at: offset, width: width)),
                isPause ? nil : Double(box.number(at: offset + width, width: width))
            )
        }
    }

    /// From an `stts` box: the ticks of all packets, and whether all but the last are equally long.
    private static func packetTimes(_ box: Range<Int>, in scanner: FileScanner)
        -> (total: Double, areEven: Bool)
    {
        let count = max(0, min(scanner.word(at: box.lowerBound + 4), box.count / 8 - 1))
        let runs = (0..<count).map { box.lowerBound + 8 + 8 * $0 }
        let total = runs.reduce(0) {
            $0 + Double(scanner.word(at: $1)) * Double(scanner.word(at: $1 + 4))
        }
        return (total, count == 1 || count == 2 && scanner.word(at: runs[1]) == 1)
    }

    /// The frame at which the padding begins, by an iTunSMPB tag. Its text is hexadecimal numbers:
    /// zero, the delay, the padding, and the frames of sound.
    private static func taggedEnd(in userData: Range<Int>, of scanner: FileScanner) -> Double? {
        guard let name = scanner.find([UInt8](latin1: "iTunSMPB"), in: userData) else { return nil }
        // The name is followed by the 16 bytes that begin a `data` box.
        let text = String(decoding: scanner.bytes(at: name + 24, count: 45), as: UTF8.self)
        let numbers = text.split(separator: " ").compactMap { Int($0, radix: 16).map(Double.init) }
        return numbers.count >= 4 ? numbers[1] + numbers[3] : nil
    }
}
