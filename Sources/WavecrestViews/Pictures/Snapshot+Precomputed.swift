import WavecrestOptions
import WavecrestRendering
import WavecrestText
import WavecrestWaveform

extension Snapshot {
    func scene(of data: Precomputed) throws -> Scene {
        guard metering.bins == nil else {
            throw Amplitudes.binsOption.error(
                "\(option: Amplitudes.binsOption) has no effect on precomputed data, "
                    + "which is measured already. Leave it out.")
        }
        if tinting != nil || showsChapters {
            let name = showsChapters ? WaveformView.chaptersOption.name : Tinting.tintOption.name
            throw OptionError(
                name,
                "\(option: name) needs the audio, and this is precomputed data. "
                    + "Send the audio itself, or leave it out.")
        }
        let covered = try visibleRange(of: data)
        let visible = span.map { covered.lowerBound...covered.lowerBound + $0 } ?? covered
        guard data.count > 0 else {
            guard isIdle else {
                throw ViewError.invalidRequest(
                    "The precomputed data holds no values. Send at least one, "
                        + "or ask for a placeholder with movement=idle.")
            }
            return scene(of: [.placeholder(count: try levelCount(lanes: 1))], visible: visible)
        }
        let channels = metering.splitsChannels ? try data.split() : [data.merged]
        let shown = data.indices(in: covered)
        // With `span`, the data may fill only this part of the picture. The rest is silence.
        let share = span == nil ? 1 : min(covered.length / visible.length, 1)
        let available = Int(min(Double(shown.count) / share, 1e9))
        let count = try levelCount(lanes: channels.count, available: available)
        let filled = max(1, Int((Double(count) * share).rounded()))
        let lanes: [Lane]
        if metering.levels == .extremes {
            lanes = columns(of: channels, in: shown, count: filled)
        } else {
            let seconds = data.span == nil ? .infinity : visible.length / Double(count)
            lanes = try bars(of: channels, in: shown, count: filled, seconds: seconds)
        }
        return scene(of: lanes.map { $0.followedBySilence(count - filled) }, visible: visible)
    }

    private func visibleRange(of data: Precomputed) throws(OptionError) -> ClosedRange<Double> {
        guard let span = data.span else {
            guard let name = timedOption ?? (hasTime ? "time" : nil) else { return 0...1 }
            throw OptionError(
                name, "\(option: name) needs the length of the audio. Add \"duration\" to the JSON."
            )
        }
        let start = max(range.start, span.lowerBound)
        let end = min(range.end ?? .infinity, span.upperBound)
        guard start < end else {
            throw OptionError(
                start > span.lowerBound ? "start" : "end",
                "The precomputed data covers \(JSON.number(span.lowerBound).text) to "
                    + "\(JSON.number(span.upperBound).text) s. Choose a range within that.")
        }
        return start...end
    }

    /// Each bar stands for so many `seconds`.
    private func bars(
        of channels: [Precomputed.Channel], in shown: Range<Int>, count: Int, seconds: Double
    )
        throws(OptionError) -> [Lane]
    {
        let whole = try channels.map { channel throws(OptionError) in
            try channel.values(metering.measure)
        }
        let rows = whole.map { metering.resampling.pool(Array($0[shown]), into: count) }
        var largest: Float?
        if metering.amplitudes.normalization == .file {
            let bins = shown.count
            largest = whole.flatMap { metering.resampling.pool($0, bins: bins, count: count) }.max()
        }
        let shaped = metering.amplitudes.shaped(rows, largest: largest)
        return metering.amplitudes.spread(shaped, seconds: seconds).map {
            Lane(amplitudes: $0.map(Double.init))
        }
    }

    private func columns(of channels: [Precomputed.Channel], in shown: Range<Int>, count: Int)
        -> [Lane]
    {
        let rows = channels.flatMap { channel in
            let minima = Resampling.lowest(Array(channel.minima[shown]), into: count)
            let maxima = Resampling.peak.pool(Array(channel.maxima[shown]), into: count)
            return [minima, maxima, zip(minima, maxima).map { max(-$0, $1) }]
        }
        return metering.lanes(extremes: rows, whole: channels.flatMap(\.peaks).max() ?? 0)
    }
}

extension Lane {
    fileprivate func followedBySilence(_ count: Int) -> Lane {
        let silence = repeatElement(0.0, count: count)
        return Lane(
            amplitudes: amplitudes + silence, minima: minima + silence, maxima: maxima + silence,
            rms: rms + silence)
    }
}
