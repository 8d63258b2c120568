/// Measures the values of `PeakPoints` from samples. Its first sample must begin a point.
package final class PointMeter: SampleSink {
    package private(set) var values: [Int16] = []

    private let samplesPerPixel: Int
    private let channelCount: Int
    private let splitsChannels: Bool
    /// The frames that the last point has so far, or 0 if it is whole.
    private var phase = 0

    package init(samplesPerPixel: Int, channelCount: Int, splitsChannels: Bool) {
        self.samplesPerPixel = samplesPerPixel
        self.channelCount = channelCount
        self.splitsChannels = splitsChannels
    }

    package func append(_ samples: UnsafeBufferPointer<Float>) { _ = measure(samples) }

    package func accept(_ samples: UnsafeBufferPointer<Int16>) -> Float? { measure(samples) }

    private func measure(_ samples: UnsafeBufferPointer<some Reducible>) -> Float {
        let frames = samples.count / channelCount
        guard let samples = samples.baseAddress, frames > 0 else { return 0 }
        let groups = Grouping(of: samplesPerPixel, phase: phase)
        var records = LevelRecords(channelCount: channelCount, count: groups.count(for: frames))
        let energy = records.reduce(samples, frames: frames, into: 0, in: groups)

        let laneCount = splitsChannels ? channelCount : 1
        var place = values.count - (phase > 0 ? 2 * laneCount : 0)
        for index in 0..<records.count {
            for lane in 0..<laneCount {
                let (low, high) = extremes(of: lane, in: records, at: index)
                if place == values.count {
                    values.append(low)
                    values.append(high)
                } else {
                    values[place] = min(values[place], low)
                    values[place + 1] = max(values[place + 1], high)
                }
                place += 2
            }
        }
        phase = (phase + frames) % samplesPerPixel
        return energy
    }

    private func extremes(of lane: Int, in records: LevelRecords, at index: Int) -> (Int16, Int16) {
        guard splitsChannels else { return (records[mix: index].min, records[mix: index].max) }
        let levels = records[index, channel: lane]
        return (Int16(sample: levels.min), Int16(sample: levels.max))
    }
}
