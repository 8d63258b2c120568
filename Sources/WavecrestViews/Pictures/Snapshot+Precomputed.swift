import WavecrestOptions
import WavecrestRendering
import WavecrestText
import WavecrestWaveform

extension Snapshot {
    func render(_ data: Precomputed) throws -> Output {
        guard metering.bins == nil else {
            throw Amplitudes.binsOption.error(
                "\(option: Amplitudes.binsOption) has no effect on precomputed data, "
                    + "which is measured already. Leave it out.")
        }
        let visible = try visibleRange(of: data)
        guard data.count > 0 else {
            guard isIdle else {
                throw ViewError.invalidRequest(
                    "The precomputed data holds no values. Send at least one, "
                        + "or ask for a placeholder with movement=idle.")
            }
            return Output(try draw([.placeholder(count: levelCount(lanes: 1))], visible: visible))
        }
        let channels = metering.splitsChannels ? try data.split() : [data.merged]
        let shown = data.indices(in: visible)
        let count = try levelCount(lanes: channels.count, available: shown.count)
        let lanes: [Lane]
        if metering.levels == .extremes {
            lanes = columns(of: channels, in: shown, count: count)
        } else {
            lanes = try bars(of: channels, in: shown, count: count)
        }
        return Output(try draw(lanes, visible: visible))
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

    private func bars(of channels: [Precomputed.Channel], in shown: Range<Int>, count: Int)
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
        return metering.amplitudes.shaped(rows, largest: largest).map {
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
