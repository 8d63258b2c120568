import WavecrestDecoding
import WavecrestOptions
import WavecrestSignal
import WavecrestText
import WavecrestWaveform

extension Crossovers {
    static let option = Option(
        "crossovers", kind,
        "With tint, the hertz at which lows end and highs begin. Default 250,2500, which is stored."
    )

    private static let kind = ValueKind<Crossovers>(
        expected: "two rising frequencies from 20 to 20000, such as 600,4000",
        schema: .text("LOW,HIGH", example: "600,4000")
    ) { text in
        let numbers = text.split(separator: ",", omittingEmptySubsequences: false).map {
            ValueKind.number(hertz).parse($0.trimmed)
        }
        guard numbers.count == 2, let low = numbers[0], let high = numbers[1] else { return nil }
        return Crossovers(low: low, high: high)
    }
}

extension Excerpt {
    /// Band energies that are fine enough for `buckets`: the stored ones if they are, and else new
    /// ones from the source. An error about too much detail names `option`.
    ///
    /// No bin is shorter than `Audio.grain`, so these reveal no more than other levels do.
    func bands(_ crossovers: Crossovers, for buckets: Buckets, blaming option: String) async throws
        -> BandSummary
    {
        let whole = BandJob(allOf: info)
        let isFineEnough =
            whole.binSize == BandSummary.smallestBin
            || buckets.width.value >= Double(2 * whole.binSize)
        if crossovers == .standard && isFineEnough { return try await audio.remembered(whole) }

        var binSize = BandSummary.smallestBin
        while Double(8 * binSize) <= min(buckets.width.value, Double(frames.count)) { binSize *= 2 }
        try ReplyLimits.require(
            numbers: frames.count / binSize * 3 * info.channelCount, blaming: option,
            limit: 2 * ReplyLimits.numbers)
        return try await audio.run(
            BandJob(crossovers, frames: frames, binSize: binSize, info: info))
    }
}
