import WavecrestBytes

/// How loud audio is in each of a row of buckets, at true scale: 1 is full scale.
///
///     let levels = summary.levels(count: 100)
///     let heights = levels.rms()
///     let leftPeaks = levels.peaks(channel: 0)
///
/// Channels count from 0. For a channel that does not exist, the result is empty.
public struct Levels: Sendable {
    /// Here a record's `energy` is its mean square.
    private let records: LevelRecords

    /// The number of buckets.
    public var count: Int { records.count }
    /// The number of channels.
    public var channelCount: Int { records.channelCount }

    /// Turns sums of squares into means. `frames` gives the number of frames in each record. A
    /// record with no frames copies the next one.
    init(_ sums: consuming LevelRecords, frames: (Int) -> Int) {
        for index in (0..<sums.count).reversed() {
            let frames = frames(index)
            for channel in 0..<sums.channelCount {
                if frames > 0 {
                    sums[index, channel: channel].energy /= Float(frames)
                } else {
                    sums[index, channel: channel] = sums[index + 1, channel: channel]
                }
            }
            if frames == 0 { sums[mix: index] = sums[mix: index + 1] }
        }
        records = sums
    }

    /// Each bucket's root mean square, of one channel or over the samples of all.
    public func rms(channel: Int? = nil) -> [Float] {
        guard let channels = channels(channel) else { return [] }
        return (0..<count).map { index in
            let total = channels.reduce(0) { $0 + records[index, channel: $1].energy }
            return (total / Float(channels.count)).squareRoot()
        }
    }

    /// Each bucket's least sample, of one channel or of all.
    public func minima(channel: Int? = nil) -> [Float] {
        guard let channels = channels(channel) else { return [] }
        return (0..<count).map { index in
            channels.reduce(.infinity) { min($0, records[index, channel: $1].min) }
        }
    }

    /// Each bucket's greatest sample, of one channel or of all.
    public func maxima(channel: Int? = nil) -> [Float] {
        guard let channels = channels(channel) else { return [] }
        return (0..<count).map { index in
            channels.reduce(-.infinity) { max($0, records[index, channel: $1].max) }
        }
    }

    /// Each bucket's largest absolute sample, of one channel or of all.
    public func peaks(channel: Int? = nil) -> [Float] {
        zip(minima(channel: channel), maxima(channel: channel)).map { max(abs($0), abs($1)) }
    }

    /// The least and greatest of the channels' integer mean in 16 bits, as audiowaveform mixes.
    package func mix(at index: Int) -> (min: Int16, max: Int16) {
        (records[mix: index].min, records[mix: index].max)
    }

    private func channels(_ channel: Int?) -> Range<Int>? {
        guard let channel else { return 0..<channelCount }
        return (0..<channelCount).contains(channel) ? channel..<channel + 1 : nil
    }
}

extension Levels: ByteCodable {
    package func write(to writer: inout ByteWriter) { records.write(to: &writer) }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        records = try LevelRecords(from: &reader)
    }
}
