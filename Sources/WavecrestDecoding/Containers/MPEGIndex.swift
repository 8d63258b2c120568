/// Where the frames of MPEG audio lie, found by walking their headers.
///
/// It gives the true length whatever the first frame claims, keeps tags and junk from the decoder,
/// which could mistake them for sound, and lets any number of decoders start anywhere.
struct MPEGIndex: Sendable {
    /// The offset of one frame in this many is kept.
    private static let stride = 4
    /// An MP3 frame may keep some of its data in earlier frames, its "bit reservoir". Going back
    /// this many bytes covers that at any bit rate.
    private static let reservoirReach = 2100
    /// libmpg123 refuses much longer frames, which only free format can have.
    private static let longestFrame = 3000

    /// The frames, without the tags and junk between them.
    private(set) var splice = Splice()
    let firstFormat: StreamFormat
    private(set) var mostChannels: Int
    /// Whether all frames have the same rate, channels and number of samples.
    private(set) var isUniform = true
    /// The length of an unpadded frame in the splice, if the frames are in free format. Else zero.
    private(set) var freeLength = 0
    /// Whether all frames state the same bit rate, or all are in free format.
    private(set) var hasConstantBitRate = true
    let firstBitRate: Int?
    private(set) var byteCount = 0
    private(set) var seconds = 0.0
    /// The part of the decoder's output that is sound, without what the encoder added at each end.
    private(set) var samples = 0..<0
    private let samplesPerFrame: Int
    private var frameCount = 0
    private var offsets: [Int] = []
    /// The sample at which the splice begins.
    private var firstSample = 0
    private var points: [SeekPoints.Point] = []
    private var endOffset = 0

    private init(first: MPEGHeader) {
        firstFormat = StreamFormat(sampleRate: first.sampleRate, channelCount: first.channelCount)
        mostChannels = first.channelCount
        samplesPerFrame = first.samples
        firstBitRate = first.bitRate
    }

    /// An index of the frames between two seek points, in a stream whose sound is `samples`.
    init?(
        from start: SeekPoints.Point, to end: SeekPoints.Point, samples: Range<Int>,
        in scanner: FileScanner
    ) {
        guard case .mpg123(let part) = Self.survey(start.offset..<end.offset, of: scanner).engine,
            part.frameCount * part.samplesPerFrame == end.time - start.time
        else { return nil }
        self = part
        firstSample = start.time
        self.samples = samples
    }

    /// Where in the splice to start decoding, so that the output is exact by `sample`.
    func entry(before sample: Int) -> (offset: Int, sample: Int) {
        // The filter bank needs two whole frames before the wanted one.
        let wanted = min(
            max(0, (sample - firstSample) / samplesPerFrame - 2) / Self.stride, offsets.count - 1)
        let index =
            offsets[...wanted].lastIndex { $0 <= offsets[wanted] - Self.reservoirReach } ?? 0
        return (offsets[index], firstSample + index * Self.stride * samplesPerFrame)
    }

    private mutating func append(_ header: MPEGHeader, bytes: Range<Int>, freeLength: Int) {
        if frameCount % Self.stride == 0 { offsets.append(splice.size) }
        points.note(offset: bytes.lowerBound, time: frameCount * samplesPerFrame)
        endOffset = bytes.upperBound
        frameCount += 1
        byteCount += bytes.count
        if header.bitRate != firstBitRate { hasConstantBitRate = false }
        self.freeLength = min(freeLength, Self.longestFrame)
        // Only a frame's start and its last 511 bytes can hold sound, so its middle can be left out.
        let excess = freeLength - self.freeLength
        if excess > 0 { splice.append(bytes.dropLast(excess + 512)) }
        splice.append(excess > 0 ? bytes.suffix(512) : bytes)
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
        // In joined files the stated padding is the first file's, so it is not at the end.
        let tail = summary.frameCount == frameCount ? max(0, padding - decoderDelay) : 0
        let end = max(0, samples.upperBound - tail)
        samples = min(delay + decoderDelay, end)..<end
    }

    static func survey(_ range: Range<Int>, of scanner: FileScanner) -> Stream {
        var stream = Stream(format: .mp3, bytes: range)
        var index: MPEGIndex?
        var summary: MPEGSummaryFrame?
        var previous: MPEGHeader?
        var offset = range.lowerBound
        var freeLength = 0
        // What lies between the last frame and `offset`: bytes that are not zero, and a tag.
        var junk = 0
        var followsTag = false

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
                    offset += length
                    junk = 0
                    followsTag = true
                } else if followsFrame || followsTag && junk == 0, startsOtherFile(offset, scanner)
                {
                    stream.bytes = range.lowerBound..<offset
                    break
                } else if word == 0 {
                    offset = scanner.skipZeros(from: offset)
                } else {
                    offset += 1
                    if word >> 24 != 0 { junk += 1 }
                }
                continue
            }
            if junk > 0, !followsTag, index != nil { stream.faults.insert(.decodeErrors) }
            junk = 0
            followsTag = false

            let bytes = offset..<offset + header.length(freeLength: freeLength)
            guard bytes.upperBound <= range.upperBound else {
                // A last frame that is cut within its header and side information held no sound yet.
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
            index?.append(header, bytes: bytes, freeLength: freeLength)
        }

        guard var index else {
            if summary != nil { stream.engine = .noSamples }
            return stream
        }
        if junk > 16384 { stream.faults.insert(.decodeErrors) }
        if let summary {
            index.trim(by: summary)
            stream.statedSeconds =
                index.seconds * Double(summary.frameCount) / Double(index.frameCount)
            // Some encoders count the summary frame too. A closing tag shows that the file is not cut.
            if index.frameCount < summary.frameCount - 1, !followsTag, stream.faults.isEmpty {
                stream.faults.insert(.truncated)
            }
        }
        stream.engine = .mpg123(index)
        let end = SeekPoints.Point(
            offset: index.endOffset, time: index.frameCount * index.samplesPerFrame)
        stream.seekPoints = SeekPoints(index.points + [end], origin: index.samples.lowerBound)
        return stream
    }

    private static func startsOtherFile(_ offset: Int, _ scanner: FileScanner) -> Bool {
        Sniffer.format(at: offset, of: scanner).map { ![.mp3, .mp2, .mp1].contains($0) } ?? false
    }
}
