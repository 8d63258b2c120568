import WavecrestDecoding
import WavecrestRendering
import WavecrestWaveform

extension Snapshot {
    /// The seconds around the playhead whose RMS drives the reactive movements.
    private static let moment = 0.05

    func scene(of excerpt: Excerpt) async throws -> Scene {
        var fitted = self
        if showsChapters {
            let chapters = try excerpt.metadata(for: WaveformView.chaptersOption).chapters
            fitted.picture.chapters = Divisions(chapters.map { ($0.start, $0.end, $0.title ?? "") })
        }
        let spanned = Int(((span ?? 0) * Double(excerpt.info.sampleRate)).rounded())
        if spanned > excerpt.frames.count { fitted.metering.paddedFrames = spanned }
        return try await fitted.measuredScene(of: excerpt)
    }

    private mutating func measuredScene(of excerpt: Excerpt) async throws -> Scene {
        let padded = metering.paddedFrames.map { excerpt.start + excerpt.info.seconds($0) }
        let visible = excerpt.start...(padded ?? excerpt.end)
        let channels: [Int?] =
            metering.splitsChannels ? Array(0..<excerpt.info.channelCount) : [nil]
        let count = try levelCount(lanes: channels.count)
        let time = playhead(in: visible)
        var lanes: [Lane]
        switch metering.levels.kind {
        case .amplitudes, .averages:
            lanes = try await bars(of: excerpt, channels: channels, count: count)
        case .extremes: lanes = try await columns(of: excerpt, channels: channels, count: count)
        case .spectrum: lanes = [try await bands(of: excerpt, at: time, count: count)]
        }
        if let time {
            let levels = levels(of: excerpt, around: time)
            for (index, channel) in channels.enumerated() {
                lanes[index].rmsAtPlayhead = Double(levels.rms(channel: channel)[0])
            }
        }
        picture.tint = try await tint(
            of: excerpt, channels: channels, count: lanes[0].amplitudes.count)
        return scene(of: lanes, visible: visible)
    }

    private func tint(of excerpt: Excerpt, channels: [Int?], count: Int) async throws -> Tint? {
        guard let tinting, try excerpt.hasMoreThanLevels else { return nil }
        let buckets = metering.equalBuckets(across: excerpt.frames, count: count)
        let bands = try await excerpt.bands(tinting.crossovers, for: buckets, blaming: "width")
        var tint = tinting.tint
        tint.levels = channels.map {
            bands.levels(of: buckets, channel: $0)
                + repeatElement(.zero, count: count - buckets.count)
        }
        return tint
    }

    private func bars(of excerpt: Excerpt, channels: [Int?], count: Int) async throws -> [Lane] {
        let blamed =
            metering.bins == nil ? StyleChoice.countOption.name : Amplitudes.binsOption.name
        let (levels, heights) = try await metering.amplitudes.measure(
            excerpt, buckets: metering.buckets(across: excerpt.frames, count: count),
            blaming: blamed
        ) { metering.heights(of: $0, channels: channels, count: count) }
        return metering.lanes(
            of: levels, largest: excerpt.largestSample, channels: channels, count: count,
            heights: heights)
    }

    private func columns(of excerpt: Excerpt, channels: [Int?], count: Int) async throws -> [Lane] {
        let binSize = excerpt.summarized?.summary.binSize ?? 1
        let buckets = metering.buckets(across: excerpt.frames, count: count)
        // When a column is at least two of the summary's bins wide, rounding it to whole bins moves
        // its edges by at most a quarter of a pixel. That does not show, so nothing is decoded.
        let isCoarse = buckets.width.value >= Double(2 * max(binSize, excerpt.audio.grain))
        let levels =
            isCoarse
            ? excerpt.summaryLevels(of: buckets)
            : try await excerpt.levels(of: buckets, blaming: "width")
        let columns = metering.columnCount(across: excerpt.frames, atMost: count)
        return metering.lanes(
            of: levels, largest: excerpt.largestSample, channels: channels, count: columns)
    }

    private func bands(of excerpt: Excerpt, at time: Double?, count: Int) async throws -> Lane {
        let bands =
            try excerpt.hasMoreThanLevels
            ? await SpectrumBands.levels(of: excerpt, time: time, count: count)
            : [Double](repeating: 0, count: max(count, 1))
        return Lane(amplitudes: bands, bands: bands)
    }

    private func levels(of excerpt: Excerpt, around time: Double) -> Levels {
        let rate = Double(excerpt.info.sampleRate)
        let frames = excerpt.info.frames
        let centre = Int(min(time * rate, Double(frames - 1)))
        let reach = max(1, Int(Self.moment * rate / 2))
        return excerpt.summaryLevels(
            of: Buckets(max(0, centre - reach)..<min(frames, centre + reach), count: 1))
    }
}
