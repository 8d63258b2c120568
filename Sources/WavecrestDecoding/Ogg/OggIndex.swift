/// Where the sound of an Opus or Vorbis stream falls in time, and the pages where decoding can start.
///
/// A page states only the time at its end, its *granule position*. Measuring its packets gives the
/// time at its start too, and so shows gaps, a late start, and a start that was cut off.
///
/// A *position* here counts the decoder's output in the codec's ticks, with gaps included. In a
/// regular stream it equals the granule position.
struct OggIndex: Sendable {
    /// A page that begins with a whole packet, and the position of the first samples that a decoder
    /// gives if it starts there.
    struct Entry {
        let offset: Int
        let position: Int
    }

    /// Silence that comes when the output has reached `position`.
    struct Gap {
        let position: Int
        let ticks: Int
    }

    private(set) var codec: any OggCodec
    /// The stream's pages, with nothing between them.
    let splice: Splice
    /// The positions of the sound, without what the encoder added at each end.
    private(set) var sound = 0..<0
    private(set) var gaps: [Gap] = []
    private(set) var entries: [Entry] = []
    /// How late the stream starts on its own clock, in seconds.
    private(set) var startTime = 0.0
    /// How many packets of `splice` are headers.
    let headerCount: Int
    /// Whether positions equal granule positions throughout.
    private(set) var isRegular = true
    private(set) var audioBytes = 0

    /// The position after the last packet so far.
    private var position = 0
    private var timeline = Timeline(Timeline.Rules(dropsNegativeTimes: false))
    /// The granule positions before the first packet and after the last one so far.
    private var firstGranule: Int?
    private var lastGranule: Int?

    var hasJumped: Bool { timeline.hasJumped }

    /// Indexes a whole stream. Nil if a packet is malformed or a page has no time.
    ///
    /// The first `headerCount` packets are passed over.
    init?(_ codec: any OggCodec, splice: Splice, headerCount: Int, in scanner: FileScanner) {
        self.codec = codec
        self.splice = splice
        self.headerCount = headerCount
        let packets = OggPacketReader(SpliceCursor(splice, of: scanner.file))
        for _ in 0..<headerCount { _ = packets.next() }
        sound = codec.delay..<codec.delay
        guard addPages(from: packets, keepAlive: scanner.keepAlive) else { return nil }
    }

    /// This index of some pages from a regular stream, with the positions of the whole stream, whose
    /// last granule position is `streamEnd`. Nil unless the pages end at the granule position `end`.
    func asPart(endingAt end: Int, streamEnd: Int) -> OggIndex? {
        guard lastGranule == end, let firstGranule, gaps.isEmpty else { return nil }
        var part = self
        part.entries = entries.map {
            Entry(offset: $0.offset, position: $0.position + firstGranule)
        }
        part.sound = codec.delay..<max(streamEnd, codec.delay)
        return part
    }

    /// The last entry at or before `position`, if there is one.
    func entry(before position: Int) -> Entry? { entries.last { $0.position <= position } }

    private mutating func addPages(from packets: OggPacketReader, keepAlive: () -> Void) -> Bool {
        var lengths: [Int] = []
        var page = packets.page
        while let packet = packets.next() {
            // The last page is treated apart, so each waits until another follows it.
            if packets.page.offset != page.offset || lengths.isEmpty {
                guard add(page, packetLengths: lengths, isLast: false) else { return false }
                lengths.removeAll(keepingCapacity: true)
                page = packets.page
                keepAlive()
            }
            audioBytes += packet.count
            guard let length = packet.isEmpty ? 0 : codec.measure(packet) else { return false }
            lengths.append(length)
        }
        return add(page, packetLengths: lengths, isLast: true)
    }

    private mutating func add(_ page: OggPacketReader.Page, packetLengths: [Int], isLast: Bool)
        -> Bool
    {
        guard !packetLengths.isEmpty else { return true }
        guard let granule = page.granule else { return false }
        let total = packetLengths.reduce(0, +)
        // The last page's granule position may be early, to cut off the encoder's padding.
        let padding = isLast ? min(max((lastGranule ?? 0) + total - granule, 0), total) : 0
        let start = granule + padding - total
        if lastGranule == nil { begin(at: start) }

        // Only the last packet's time is stated. Muxers end a page soon after a gap, so the gap is
        // taken to come just before that packet, unless whole pages are missing.
        let knownIndex = lastGranule == nil || page.followsMissingPage ? 0 : packetLengths.count - 1
        var time = start
        for (index, length) in packetLengths.enumerated() {
            place(length, at: index == knownIndex ? time : nil)
            if index == 0, !page.continuesPacket {
                let skipped = codec.dropsFirstPacket ? length : 0
                entries.append(Entry(offset: page.offset, position: position + skipped))
            }
            position += length
            time += length
        }
        if position != granule + padding { isRegular = false }
        lastGranule = granule
        sound = sound.lowerBound..<max(sound.lowerBound, position - padding)
        return true
    }

    /// A stream whose start was cut without re-encoding begins before zero, and players drop that.
    private mutating func begin(at granule: Int) {
        firstGranule = granule
        let first = codec.delay + max(0, -granule)
        sound = first..<first
        let seconds = Double(granule) / Double(codec.ticksPerSecond)
        if seconds > Timeline.Rules().jitter, seconds < Timeline.latestTime { startTime = seconds }
    }

    private mutating func place(_ length: Int, at granule: Int?) {
        let rate = codec.ticksPerSecond
        let time = granule.map { Double($0) / Double(rate) }
        let silence = timeline.place(frames: length, sampleRate: rate, at: time).silence
        // A multiple of twelve ticks is a whole number of frames at each rate that Opus has.
        let ticks = silence / 12 * 12
        guard ticks > 0 else { return }
        gaps.append(Gap(position: position, ticks: ticks))
        position += ticks
    }
}
