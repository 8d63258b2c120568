/// Where the frames of MPEG audio lie, found by walking their headers.
///
/// It gives the true length whatever the first frame claims, keeps tags and junk from the decoder,
/// which would take some for sound, and lets any number of decoders start anywhere.
struct MPEGIndex: Sendable {
    private static let stride = 4
    /// A frame may keep its data in earlier ones. This many bytes hold all of it at any bit rate.
    private static let reservoirReach = 2100

    /// The frames alone.
    private(set) var splice = Splice()
    let firstFormat: StreamFormat
    private(set) var mostChannels: Int
    private(set) var isUniform = true
    private(set) var seconds = 0.0
    /// The decoder's output without what the encoder added at each end.
    private(set) var samples = 0..<0
    private let samplesPerFrame: Int
    private var frameCount = 0
    private var offsets: [Int] = []
    /// The sample at which the splice begins.
    private var firstSample = 0
    private var marks: [Landmarks.Mark] = []
    private var endOffset = 0

    private init(first: MPEGHeader) {
        firstFormat = StreamFormat(sampleRate: first.sampleRate, channelCount: first.channelCount)
        mostChannels = first.channelCount
        samplesPerFrame = first.samples
    }

    /// An index of the frames between two landmarks, in a stream whose sound is `samples`.
    init?(
        from start: Landmarks.Mark, to end: Landmarks.Mark, samples: Range<Int>,
        in scanner: FileScanner
    ) {
        guard case .mpg123(let part) = Self.survey(start.offset..<end.offset, of: scanner).engine,
            part.frameCount * part.samplesPerFrame == end.time - start.time
        else { return nil }
        self = part
        (firstSample, self.samples) = (start.time, samples)
    }

    /// A place from which decoding is exact by the time that it reaches `sample`.
    func entry(before sample: Int) -> (offset: Int, sample: Int) {
        // The filter bank needs two whole frames before the wanted one.
        let wanted = min(
            max(0, (sample - firstSample) / samplesPerFrame - 2) / Self.stride, offsets.count - 1)
        let index =
            offsets[...wanted].lastIndex { $0 <= offsets[wanted] - Self.reservoirReach } ?? 0
        return (offsets[index], firstSample + index * Self.stride * samplesPerFrame)
    }

    private mutating func append(_ header: MPEGHeader, bytes: Range<Int>) {
        if frameCount % Self.stride == 0 { offsets.append(splice.size) }
        marks.note(offset: bytes.lowerBound, time: frameCount * samplesPerFrame)
        endOffset = bytes.upperBound
        frameCount += 1
        splice.append(bytes)
        samples = 0..<samples.upperBound + header.samples
        seconds += Double(header.samples) / Double(header.sampleRate)
        mostChannels = max(mostChannels, header.channelCount)
        isUniform =
            isUniform && header.sampleRate == firstFormat.sampleRate
            && header.channelCount == firstFormat.channelCount && header.samples == samplesPerFrame
    }

    private mutating func trim(by summary: MPEGSummaryFrame) {
        guard let (delay, padding) = summary.encoderSilence else { return }
        let decoderDelay = 529
        // In joined files the padding is that of the first, and lies in the middle.
        let tail = summary.frameCount == frameCount ? max(0, padding - decoderDelay) : 0
        let end = max(0, samples.upperBound - tail)
        samples = min(delay + decoderDelay, end)..<end
    }

    static func survey(_ range: Range<Int>, of scanner: FileScanner) -> Stream {
        var stream = Stream(format: .mp3, bytes: range)
        var index: MPEGIndex?
        var summary: MPEGSummaryFrame?
        var previous: MPEGHeader?
        var (offset, freeLength, junk, followsTag) = (range.lowerBound, 0, 0, false)

        while offset + 4 <= range.upperBound {
            let word = scanner.word(at: offset)
            var header = MPEGHeader(word)
            if let found = header, previous.map(found.continues) != true {
                let run = found.runLength(at: offset, end: range.upperBound, 3, scanner.word)
                if let run { freeLength = run } else { header = nil }
            }
            let followsFrame = previous != nil
            previous = header
            guard let header else {
                if let length = scanner.tagLength(at: offset) {
                    (offset, junk, followsTag) = (offset + length, 0, true)
                } else if followsFrame || followsTag && junk == 0, startsOtherFile(offset, scanner)
                {
                    stream.bytes = range.lowerBound..<offset
                    break
                } else if word == 0 {
                    offset = scanner.skipZeros(from: offset)
                } else {
                    (offset, junk) = (offset + 1, junk + (word >> 24 == 0 ? 0 : 1))
                }
                continue
            }
            if junk > 0, !followsTag, index != nil { stream.faults.insert(.decodeErrors) }
            (junk, followsTag) = (0, false)

            let bytes = offset..<offset + header.length(freeLength: freeLength)
            guard bytes.upperBound <= range.upperBound else {
                // A stub that ends before its sound begins has lost none.
                if range.upperBound - offset > 36 { stream.faults.insert(.truncated) }
                break
            }
            offset = bytes.upperBound
            if index == nil {
                stream.format = header.format
                if summary == nil {
                    let frame = scanner.bytes(at: bytes.lowerBound, count: bytes.count)
                    summary = MPEGSummaryFrame(frame, header: header)
                    if summary != nil { continue }
                }
                index = MPEGIndex(first: header)
            }
            index?.append(header, bytes: bytes)
        }

        guard var index else {
            if summary != nil { stream.engine = .unneeded }
            return stream
        }
        if junk > 16384 { stream.faults.insert(.decodeErrors) }
        if let summary {
            index.trim(by: summary)
            // Some encoders count the summary frame. A closing tag shows that the end is there.
            if index.frameCount < summary.frameCount - 1, !followsTag, stream.faults.isEmpty {
                stream.faults.insert(.truncated)
            }
        }
        stream.engine = .mpg123(index)
        let end = Landmarks.Mark(
            offset: index.endOffset, time: index.frameCount * index.samplesPerFrame)
        stream.landmarks = Landmarks(index.marks + [end], origin: index.samples.lowerBound)
        return stream
    }

    private static func startsOtherFile(_ offset: Int, _ scanner: FileScanner) -> Bool {
        Sniffer.format(at: offset, of: scanner).map { ![.mp3, .mp2, .mp1].contains($0) } ?? false
    }
}
