import WavecrestSignal
import WavecrestText
import WavecrestWaveform

// The modules below take valid arguments for granted, so each public call checks its own here.

/// Throws `invalidArgument` unless `value` lies in `bounds`. NaN lies in none.
func require<Value: Comparable>(_ name: String, _ value: Value, in bounds: ClosedRange<Value>)
    throws(WavecrestError)
{
    if value >= bounds.lowerBound && value <= bounds.upperBound { return }
    throw WavecrestError(
        .invalidArgument,
        "\(name) must be from \(bounds.lowerBound) to \(bounds.upperBound), not \(value).")
}

func requireFormat(channelCount: Int, sampleRate: Int) throws(WavecrestError) {
    try require("channelCount", channelCount, in: AudioBounds.channelCounts)
    try require("sampleRate", sampleRate, in: AudioBounds.sampleRates)
}

extension TimeRange {
    /// A caller's range of seconds. Nil is the whole audio.
    init(checking range: ClosedRange<Double>?) throws(WavecrestError) {
        self.init()
        guard let range else { return }
        try require("The start of range", range.lowerBound, in: 0...Timecode.longest)
        guard range.upperBound > range.lowerBound else {
            throw WavecrestError(.invalidArgument, "range must end after it starts.")
        }
        start = range.lowerBound
        end = range.upperBound < Timecode.longest ? range.upperBound : nil
    }
}

extension AnalysisSettings {
    func check() throws(WavecrestError) {
        try require("clipThreshold", clipThreshold, in: Self.thresholds)
        try require("silenceThreshold", silenceThreshold, in: Self.thresholds)
        try require("silenceDuration", silenceDuration, in: Self.silenceDurations)
    }
}
