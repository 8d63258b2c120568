/// The header of a mono or stereo Opus stream (RFC 7845, 5.1), and the pages where decoding can start.
struct OpusIndex: Sendable {
    /// Timestamps count at this rate, whatever the output's.
    static let clockRate = 48000
    /// The most ticks that one packet holds.
    static let longestPacket = 5760

    let format: StreamFormat
    /// In 256ths of a decibel.
    let gain: Int
    /// The ticks that the encoder put before the audio.
    let delay: Int
    /// The pages alone.
    var splice = Splice()
    /// The time at the end of the last page.
    private(set) var end = 0
    private var entries: [(offset: Int, time: Int)] = []

    init?(head: [UInt8]) {
        let channelCount = head.number(at: 9)
        guard head.count >= 19, head.has("OpusHead"), head[8] < 16, head[18] == 0,
            (1...2).contains(channelCount)
        else { return nil }
        let inputRate = head.number(at: 12, width: 4, bigEndian: false)
        let rate = [8000, 12000, 16000, 24000].first { (1...$0).contains(inputRate) }
        format = StreamFormat(sampleRate: rate ?? Self.clockRate, channelCount: channelCount)
        delay = head.number(at: 10, width: 2, bigEndian: false)
        gain = Int(Int16(truncatingIfNeeded: head.number(at: 16, width: 2, bigEndian: false)))
    }

    var ticksPerFrame: Int { Self.clockRate / format.sampleRate }

    /// Moves the clock over pages that are left out.
    mutating func skip(to time: Int) { end = time }

    /// Notes the next page. False if time does not count from zero, as in a capture of a broadcast.
    mutating func addPage(at offset: Int, endTime: Int?, continuesPacket: Bool) -> Bool {
        if end > 0, !continuesPacket { entries.append((offset, end)) }
        guard let endTime else { return true }
        defer { end = endTime }
        return endTime <= end + 255 * Self.longestPacket
    }

    /// The last place at or before `time`, if there is one past the start.
    func entry(before time: Int) -> (offset: Int, time: Int)? { entries.last { $0.time <= time } }
}
