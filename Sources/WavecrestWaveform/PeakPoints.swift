import WavecrestBytes

/// A waveform as BBC's audiowaveform keeps it: one *point* for each `samplesPerPixel` frames, with
/// the lowest and the highest sample of each lane in 16 bits. A lane is a channel, or their mean.
package struct PeakPoints: Sendable, Equatable {
    package let sampleRate: Int
    package let samplesPerPixel: Int
    package let laneCount: Int
    /// For each point, the minimum and the maximum of each lane.
    package var values: [Int16]

    package init(sampleRate: Int, samplesPerPixel: Int, laneCount: Int, values: [Int16] = []) {
        self.sampleRate = sampleRate
        self.samplesPerPixel = samplesPerPixel
        self.laneCount = laneCount
        self.values = values
    }

    package var count: Int { values.count / (2 * laneCount) }
    /// The frames that the points cover, as if the last point were whole.
    package var frames: Int { count * samplesPerPixel }

    /// The lowest and the highest sample of a lane in some points, of which there must be one.
    package func extremes(of points: Range<Int>, lane: Int) -> (min: Int16, max: Int16) {
        points.reduce((.max, .min)) { found, point in
            let place = 2 * (point * laneCount + lane)
            return (min(found.min, values[place]), max(found.max, values[place + 1]))
        }
    }

    /// The same waveform in wider points.
    package func rescaled(to width: Int) -> PeakPoints {
        var wider = PeakPoints(sampleRate: sampleRate, samplesPerPixel: width, laneCount: laneCount)
        guard count > 0 else { return wider }
        let buckets = Buckets(0..<frames, width: .init(frames: width))
        for index in 0..<buckets.count {
            for lane in 0..<laneCount {
                let (low, high) = extremes(of: points(in: index, of: buckets), lane: lane)
                wider.values.append(low)
                wider.values.append(high)
            }
        }
        return wider
    }

    /// The levels of `buckets`. Points hold no energy, so a bucket's peak stands in for its RMS.
    package func levels(of buckets: Buckets) -> Levels {
        var records = LevelRecords(channelCount: laneCount, count: buckets.count)
        for index in 0..<buckets.count {
            let lanes = (0..<laneCount).map {
                extremes(of: points(in: index, of: buckets), lane: $0)
            }
            let all = lanes.reduce(MonoMix(min: .max, max: .min)) {
                MonoMix(min: min($0.min, $1.min), max: max($0.max, $1.max))
            }
            let peak = max(-Float(all.min), Float(all.max)) / 32768
            records[mix: index] = all
            for (channel, lane) in lanes.enumerated() {
                records[index, channel: channel] = ChannelLevels(
                    min: Float(lane.min) / 32768, max: Float(lane.max) / 32768, energy: peak * peak)
            }
        }
        return Levels(records) { _ in 1 }
    }

    /// A point belongs to the bucket in which it ends. A bucket in which none ends repeats a point.
    private func points(in index: Int, of buckets: Buckets) -> Range<Int> {
        let first = min(buckets.edge(index) / samplesPerPixel, count - 1)
        return first..<max(buckets.edge(index + 1) / samplesPerPixel, first + 1)
    }
}

extension PeakPoints: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        for number in [sampleRate, samplesPerPixel, laneCount] { writer.write(number) }
        writer.write(values)
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        sampleRate = try reader.read(in: AudioBounds.sampleRates)
        samplesPerPixel = try reader.read(in: 0...Int(Int32.max))
        laneCount = try reader.read(in: AudioBounds.channelCounts)
        values = try reader.readArray()
        try reader.require(values.count.isMultiple(of: 2 * laneCount))
    }
}

extension Int16 {
    /// Exact for 16-bit audio, and clamped for what lies above full scale.
    package init(sample: Float) { self.init(Swift.min(Swift.max(sample * 32768, -32768), 32767)) }
}
