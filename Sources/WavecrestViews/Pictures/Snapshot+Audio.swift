import WavecrestDecoding
import WavecrestRendering
import WavecrestWaveform

extension Snapshot {
    /// The least number of buckets measured, so that transients survive a low bar count.
    private static let leastBins = 200
    /// The seconds around the playhead whose RMS drives the reactive movements.
    private static let moment = 0.05

    func render(_ audio: any Audio) async throws -> Output {
        let excerpt = try await Excerpt(of: audio, range: range)
        let visible = excerpt.start...excerpt.end
        let channels: [Int?] =
            metering.splitsChannels ? Array(0..<excerpt.info.channelCount) : [nil]
        let count = try levelCount(lanes: channels.count)
        let time = playhead(in: visible)
        var lanes: [Lane]
        switch metering.input {
        case .amplitudes: lanes = try await bars(of: excerpt, channels: channels, count: count)
        case .extremes: lanes = try await columns(of: excerpt, channels: channels, count: count)
        case .spectrum: lanes = [try await bands(of: excerpt, at: time, count: count)]
        }
        if let time {
            let levels = levels(of: excerpt, around: time)
            for (index, channel) in channels.enumerated() {
                lanes[index].rmsAtPlayhead = Double(levels.rms(channel: channel)[0])
            }
        }
        return Output(try draw(lanes, visible: visible), warnings: excerpt.info.warnings)
    }

    private func bars(of excerpt: Excerpt, channels: [Int?], count: Int) async throws -> [Lane] {
        let bins = metering.bins ?? (Self.leastBins + count - 1) / count * count
        let (levels, rows) = try await metering.amplitudes.measure(
            excerpt, buckets: Buckets(excerpt.frames, count: bins),
            blaming: metering.bins == nil
                ? StyleChoice.countOption.name : Amplitudes.binsOption.name
        ) { levels in
            channels.map { channel in
                let values =
                    metering.measure == .peak
                    ? levels.peaks(channel: channel) : levels.rms(channel: channel)
                return metering.resampling.pool(values, bins: bins, count: count)
            }
        }
        // No built-in style of this kind draws the extremes, but a user's own may.
        return zip(rows, extremes(of: levels, in: excerpt, channels: channels, count: count)).map {
            Lane(amplitudes: $0.map(Double.init), minima: $1.minima, maxima: $1.maxima, rms: $1.rms)
        }
    }

    private func columns(of excerpt: Excerpt, channels: [Int?], count: Int) async throws -> [Lane] {
        let summary = excerpt.summarized.summary
        let buckets = Buckets(excerpt.frames, count: min(count, excerpt.frames.count))
        // An edge that moves by a quarter of a pixel does not show, and spares a decoding.
        let isCoarse = buckets.width.value >= Double(2 * max(summary.binSize, excerpt.audio.grain))
        let levels =
            isCoarse
            ? excerpt.summaryLevels(of: buckets)
            : try await excerpt.levels(of: buckets, blaming: "width")
        return extremes(of: levels, in: excerpt, channels: channels, count: buckets.count)
    }

    private func extremes(of levels: Levels, in excerpt: Excerpt, channels: [Int?], count: Int)
        -> [Lane]
    {
        let rows = channels.flatMap { channel in
            [
                Resampling.lowest(levels.minima(channel: channel), into: count),
                Resampling.peak.pool(levels.maxima(channel: channel), into: count),
                metering.resampling.pool(levels.rms(channel: channel), into: count),
            ]
        }
        return metering.lanes(
            extremes: rows, whole: excerpt.summarized.summary.levels(count: 1).peaks()[0])
    }

    private func bands(of excerpt: Excerpt, at time: Double?, count: Int) async throws -> Lane {
        let bands = try await SpectrumBands.levels(of: excerpt, time: time, count: count)
        return Lane(amplitudes: bands, bands: bands)
    }

    private func levels(of excerpt: Excerpt, around time: Double) -> Levels {
        let (rate, frames) = (Double(excerpt.info.sampleRate), excerpt.info.frames)
        let centre = Int(min(time * rate, Double(frames - 1)))
        let reach = max(1, Int(Self.moment * rate / 2))
        return excerpt.summaryLevels(
            of: Buckets(max(0, centre - reach)..<min(frames, centre + reach), count: 1))
    }
}

extension Excerpt {
    /// Levels from the summary alone, however far that moves the edges.
    fileprivate func summaryLevels(of buckets: Buckets) -> Levels {
        summarized.summary.levels(
            of: buckets.snapped(toGrain: audio.grain, audioFrames: info.frames))
    }
}
