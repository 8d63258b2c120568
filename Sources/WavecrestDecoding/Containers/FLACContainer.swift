/// Holds a FLAC file's header against its frames (RFC 9639).
///
/// No library follows a change of format, so each run of like frames becomes a stream, with a
/// header that tells the truth about it.
struct FLACContainer {
    private struct Run {
        let start: Int
        let first: FLACFrame
        var last: FLACFrame
        var samples: Int

        init(_ frame: FLACFrame, at offset: Int) {
            (start, first, last, samples) = (offset, frame, frame, frame.samples)
        }
    }

    /// The mark and the first metadata block, which is all that a decoder needs.
    private static let headerSize = 42

    private let scanner: FileScanner
    private let start: Int
    private var runs: [Run] = []
    private var end: Int
    private var faults: Faults = []

    /// `verifiedFrames` is the length that an earlier decode found, if it found one run.
    static func survey(_ rest: Range<Int>, of scanner: FileScanner, verifiedFrames: Int?)
        -> [Stream]
    {
        var audioStart = rest.lowerBound + 4
        var isLastBlock = false
        while !isLastBlock, audioStart < rest.upperBound {
            let block = scanner.word(at: audioStart)
            isLastBlock = block >> 31 == 1
            audioStart = min(audioStart + 4 + block & 0xFF_FFFF, rest.upperBound)
        }
        let head = scanner.bytes(at: audioStart, count: FLACFrame.longestHeader)
        guard let first = FLACFrame(head), audioStart >= rest.lowerBound + headerSize else {
            return [Stream(format: .flac, bytes: rest)]
        }
        var container = Self(scanner: scanner, start: rest.lowerBound, end: rest.upperBound)
        container.runs = [Run(first, at: audioStart)]
        if let verifiedFrames {
            container.runs[0].samples = verifiedFrames
        } else {
            container.walk(from: audioStart, sync: Array(head.prefix(2)))
        }
        return container.streams()
    }

    /// Frames do not say how long they are, so they are found by their marks. Chance imitates a
    /// header, but not one with the next number.
    private mutating func walk(from audioStart: Int, sync: [UInt8]) {
        var (offset, lastGood) = (audioStart, audioStart)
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
                if nextFile(in: lastGood..<found) != nil { break }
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
            lastGood = found
        }
        end = nextFile(in: lastGood..<end) ?? end
    }

    private func nextFile(in range: Range<Int>) -> Int? {
        scanner.find(["fLaC", "RIFF", "OggS", "FORM", "ID3"], in: range) {
            Sniffer.format(at: $0 + (scanner.tagLength(at: $0) ?? 0), of: scanner) != nil
        }
    }

    private func streams() -> [Stream] {
        let header = scanner.bytes(at: start, count: Self.headerSize)
        // Twenty bits of rate, three of channels and five of depth, then 36 for the samples.
        let declared = header.number(at: 21, width: 5) & 0xF_FFFF_FFFF
        let isNumberedFromZero = runs[0].first.numbers.lowerBound == 0
        var faults = faults
        if faults.isEmpty, isNumberedFromZero, declared > runs.reduce(0, { $0 + $1.samples }) {
            faults.insert(.truncated)
        }
        return zip(runs, runs.dropFirst().map(\.start) + [end]).map { run, runEnd in
            let format = run.first.format
            let rate = format.sampleRate ?? header.number(at: 18, width: 3) >> 4
            let depth = format.bits.map { $0 - 1 } ?? header.number(at: 20, width: 2) >> 4 & 31
            let fields = rate << 8 | (format.channelCount - 1) << 5 | depth

            var source = SndfileSource(splice: Splice(start..<start + Self.headerSize))
            source.splice.append(run.start..<runEnd)
            source.splice.patch([0x80], at: 4)
            source.splice.patch(
                [UInt8](number: fields << 36 | min(run.samples, 0xF_FFFF_FFFF), width: 8), at: 18)
            source.lastBlockStart = runEnd == end ? run.samples - run.last.samples : nil
            source.allowsSeeking = isNumberedFromZero
            return Stream(
                format: .flac, bytes: (run.start == runs[0].start ? start : run.start)..<runEnd,
                engine: .sndfile(source), faults: faults)
        }
    }
}
