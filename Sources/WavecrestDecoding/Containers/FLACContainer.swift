/// Surveys a FLAC stream by comparing its header with its frames (RFC 9639).
///
/// No library follows a change of format, so each run of like frames becomes a stream of its own.
/// Each gets a header that tells the truth about it, even if the file has none.
struct FLACContainer {
    /// Frames of one format with consecutive numbers.
    private struct Run {
        let start: Int
        let first: FLACFrame
        var last: FLACFrame
        var samples: Int

        init(_ frame: FLACFrame, at offset: Int) {
            start = offset
            first = frame
            last = frame
            samples = frame.samples
        }
    }

    /// The mark and the STREAMINFO block, which is all that a decoder needs.
    private static let headerSize = 42

    private let scanner: FileScanner
    private let start: Int
    private var end: Int
    private var runs: [Run] = []
    private var faults: Faults = []
    private var comments: VorbisComments?

    /// `verifiedFrames` is the length that an earlier decode found, if it found a single run.
    static func survey(_ rest: Range<Int>, of scanner: FileScanner, verifiedFrames: Int?)
        -> [Stream]
    {
        var container = Self(scanner: scanner, start: rest.lowerBound, end: rest.upperBound)
        let audioStart = container.readMetadataBlocks()
        let head = scanner.bytes(at: audioStart, count: FLACFrame.longestHeader)
        guard let first = FLACFrame(head), rest.count >= headerSize else {
            return [Stream(format: .flac, bytes: rest, comments: container.comments)]
        }
        container.runs = [Run(first, at: audioStart)]
        if let verifiedFrames {
            container.runs[0].samples = verifiedFrames
        } else {
            container.walk(from: audioStart, sync: Array(head.prefix(2)))
        }
        return container.streams()
    }

    private var hasHeader: Bool { scanner.bytes(at: start, count: 4).has("fLaC") }

    /// Gives the offset of the first frame.
    private mutating func readMetadataBlocks() -> Int {
        guard hasHeader else { return start }
        var offset = start + 4
        var isLastBlock = false
        while !isLastBlock, offset < end {
            let block = scanner.word(at: offset)
            let size = block & 0xFF_FFFF
            if block >> 24 & 0x7F == 4, comments == nil {
                comments = VorbisComments(scanner.bytes(at: offset + 4, count: size), from: 0)
            }
            isLastBlock = block >> 31 == 1
            offset = min(offset + 4 + size, end)
        }
        return offset
    }

    /// Frames do not say how long they are, so they are found by their first two bytes. Other bytes
    /// can look like a header by chance, but hardly like one with the next number.
    private mutating func walk(from audioStart: Int, sync: [UInt8]) {
        var offset = audioStart
        var lastFrame = audioStart
        // Headers that are out of sequence, by the number that would confirm each.
        var strays: [Int: Run] = [:]
        while runs.count <= Survey.mostStreams, let found = scanner.find(sync, in: offset + 1..<end)
        {
            offset = found
            guard let frame = FLACFrame(scanner.bytes(at: found, count: FLACFrame.longestHeader))
            else { continue }
            if frame.numbers.lowerBound != runs.last?.last.numbers.upperBound {
                guard let run = strays[frame.numbers.lowerBound] else {
                    if strays.count > 64 { strays = [:] }
                    strays[frame.numbers.upperBound] = Run(frame, at: found)
                    continue
                }
                if nextFile(in: lastFrame..<found) != nil { break }
                faults.insert(.decodeErrors)
                runs.append(run)
            }
            if frame.format == runs.last?.last.format {
                runs[runs.count - 1].last = frame
                runs[runs.count - 1].samples += frame.samples
            } else {
                runs.append(Run(frame, at: found))
            }
            if !strays.isEmpty { strays = [:] }
            lastFrame = found
        }
        end = fileAfterFrame(at: lastFrame) ?? nextFile(in: lastFrame..<end) ?? end
    }

    /// Where a file of any format directly follows a whole frame, which ends with its checksum.
    private func fileAfterFrame(at offset: Int) -> Int? {
        // The frame's samples, even if not compressed at all, take no more than this.
        let longest = runs.last.map { 64 + 5 * $0.last.samples * $0.last.format.channelCount } ?? 0
        return FLACFrame.possibleLengths(of: scanner.bytes(at: offset, count: longest))
            .prefix(8).map { offset + $0 }
            .first { $0 < end && Survey.stream(after: $0, in: scanner) != nil }
    }

    /// Where a file with a clear signature begins. This finds one after a frame that is cut, too.
    private func nextFile(in range: Range<Int>) -> Int? {
        scanner.find(["fLaC", "RIFF", "OggS", "FORM", "ID3"], in: range) {
            Sniffer.format(at: $0 + (scanner.tagLength(at: $0) ?? 0), of: scanner) != nil
        }
    }

    private func streams() -> [Stream] {
        let header = hasHeader ? scanner.bytes(at: start, count: Self.headerSize) : []
        let declared = header.number(at: 21, width: 5) & 0xF_FFFF_FFFF
        let isNumberedFromZero = runs[0].first.numbers.lowerBound == 0
        var faults = faults
        if faults.isEmpty, isNumberedFromZero, declared > runs.reduce(0, { $0 + $1.samples }) {
            faults.insert(.truncated)
        }
        return zip(runs, runs.dropFirst().map(\.start) + [end]).map { run, runEnd in
            // Any bytes will do to hold the place of the header.
            var source = SndfileSource(splice: Splice(start..<start + Self.headerSize))
            source.splice.patch(Self.header(for: run, original: header), at: 0)
            source.splice.append(run.start..<runEnd)
            source.mostFrames = run.samples
            source.layout = comments?.channelMask.map { .mask($0) }
            source.lastBlockStart = runEnd == end ? run.samples - run.last.samples : nil
            source.allowsSeeking = isNumberedFromZero
            return Stream(
                format: .flac, bytes: (run.start == runs[0].start ? start : run.start)..<runEnd,
                engine: .sndfile(source), faults: faults,
                statedSeconds: Double(declared)
                    / Double(max(header.number(at: 18, width: 3) >> 4, 1)),
                comments: comments)
        }
    }

    /// A header for one run. `original` is the file's own, or empty.
    private static func header(for run: Run, original: [UInt8]) -> [UInt8] {
        let first = run.first
        let rate = first.format.sampleRate ?? original.number(at: 18, width: 3) >> 4
        let depth = first.format.bits ?? (original.number(at: 20, width: 2) >> 4 & 31) + 1
        let blockSizes = first.hasVariableSize ? [16, 65535] : [first.samples, first.samples]
        // libFLAC stops at the frame whose number reaches the total, so that counts from zero.
        let total = min(first.firstSample + run.samples, 0xF_FFFF_FFFF)
        // Twenty bits of rate, three of channels and five of depth, then 36 for the total.
        let fields = rate << 44 | (first.format.channelCount - 1) << 41 | (depth - 1) << 36 | total
        let parts: [[UInt8]] = [
            [UInt8](latin1: "fLaC\u{80}\0\0\u{22}"),
            blockSizes.flatMap { [UInt8](number: min(max($0, 16), 65535), width: 2) },
            [UInt8](repeating: 0, count: 6), [UInt8](number: fields, width: 8),
            [UInt8](repeating: 0, count: 16),
        ]
        return Array(parts.joined())
    }
}
