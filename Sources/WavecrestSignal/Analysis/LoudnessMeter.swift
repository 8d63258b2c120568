import Glibc
import WavecrestWaveform

/// Measures loudness and true peak by EBU R 128, in memory that does not grow with the audio.
///
///     let meter = LoudnessMeter(sampleRate: 48000, channels: ChannelRole.usual(channelCount: 2))
///     for block in blocks { meter.add(block) }
///     print(meter.integratedLoudness ?? -.infinity)
public final class LoudnessMeter {
    private let channelCount: Int
    /// The samples of a last frame that is not yet whole.
    private var partialFrame: [Float] = []
    private var cutter: BlockCutter
    private var loudness: ProgramLoudness?
    private var truePeakFinder: TruePeakFinder

    /// Makes a meter for audio with one channel for each role. With no roles it measures nothing,
    /// and every figure is nil.
    public init(sampleRate: Int, channels: [ChannelRole]) {
        channelCount = channels.count
        cutter = BlockCutter(channelCount: channels.count)
        loudness = ProgramLoudness(sampleRate: sampleRate, roles: channels)
        truePeakFinder = TruePeakFinder(sampleRate: sampleRate)
    }

    /// Measures the next interleaved samples, where full scale is ±1. NaN and infinity count as 0.
    /// They may end in the middle of a frame, which the next call then completes.
    public func add(_ samples: [Float]) {
        guard channelCount > 0 else { return }
        let samples = partialFrame + samples.map(AudioBounds.bounded)
        partialFrame = samples.suffix(samples.count % channelCount)
        samples.dropLast(partialFrame.count).withUnsafeBufferPointer { samples in
            cutter.cut(samples) { block in
                loudness?.add(block)
                truePeakFinder.add(block)
            }
        }
    }

    /// The gated loudness so far, in LUFS. It is nil for less than 400 ms, for audio that stays
    /// under −70 LUFS, and at sample rates outside 4 kHz to 2.8224 MHz.
    public var integratedLoudness: Double? { loudness?.integrated }

    /// How much the loudness varies, in LU, by EBU Tech 3342. It is nil for less than 3 s, and
    /// wherever `integratedLoudness` is.
    public var loudnessRange: Double? { loudness?.range }

    /// The highest point of the wave, between samples too, in dBTP. It is nil for silence.
    public var truePeak: Double? { truePeakFinder.peak.map { 20 * log10($0.magnitude) } }
}
