import Glibc
import WavecrestWaveform

/// Takes every figure of an `Analysis` in one pass.
package final class Analyzer: SampleSink {
    /// Room tone may be this many dB above the threshold of silence. A room that is a little too
    /// noisy then fails for its noise alone, and not for a lack of room tone too.
    private static let roomToneMargin = 10.0

    private let sampleRate: Double
    private let firstFrame: Int
    private var cutter: BlockCutter
    private var loudness: ProgramLoudness?
    private var truePeak: TruePeakFinder
    private var levels: LevelStatistics
    private var clipping: ClipFinder
    private var silence: SilenceFinder
    private var quiet: QuietFinder

    package init(
        _ settings: AnalysisSettings, sampleRate: Int, channels: [ChannelRole], from frame: Int = 0
    ) {
        self.sampleRate = Double(sampleRate)
        firstFrame = frame
        cutter = BlockCutter(channelCount: channels.count)
        loudness = ProgramLoudness(sampleRate: sampleRate, roles: channels)
        truePeak = TruePeakFinder(sampleRate: sampleRate)
        levels = LevelStatistics(channelCount: channels.count)
        clipping = ClipFinder(
            threshold: Float(pow(10, settings.clipThreshold / 20)), sampleRate: sampleRate,
            channelCount: channels.count)
        silence = SilenceFinder(
            threshold: Float(pow(10, settings.silenceThreshold / 20)),
            shortest: Int((settings.silenceDuration * Double(sampleRate)).rounded()))
        quiet = QuietFinder(
            threshold: pow(10, (settings.silenceThreshold + Self.roomToneMargin) / 10),
            sampleRate: sampleRate)
    }

    package func append(_ samples: UnsafeBufferPointer<Float>) {
        cutter.cut(samples) { block in
            loudness?.add(block)
            truePeak.add(block)
            levels.add(block)
            clipping.add(block)
            silence.add(block)
            quiet.add(block)
        }
    }

    /// The figures of all the samples so far.
    package var analysis: Analysis {
        let frameCount = cutter.frameCount
        var silence = silence
        silence.endSilence(at: frameCount)
        var quiet = quiet
        quiet.finishStep()
        let peak = truePeak.peak
        return Analysis(
            range: stretch(0..<frameCount),
            loudness: loudness?.integrated,
            loudnessRange: loudness?.range,
            truePeak: decibels(max(peak?.magnitude ?? 0, Double(levels.peak))),
            truePeakTime: peak.map { time($0.frame) },
            samplePeak: decibels(Double(levels.peak)),
            rms: decibels(levels.rms),
            dcOffset: levels.dcOffset,
            stereoCorrelation: levels.stereoCorrelation,
            clippedSamples: clipping.sampleCount,
            clips: clipping.places.map(stretch),
            leadingSilence: Double(silence.firstSound ?? frameCount) / sampleRate,
            trailingSilence: Double(frameCount - silence.quietSince) / sampleRate,
            silences: silence.silences.map(stretch),
            silenceCount: silence.count,
            longestSilence: silence.longest.map(stretch),
            maxMomentaryLoudness: loudness?.loudestMomentary?.loudness,
            maxShortTermLoudness: loudness?.loudestShortTerm?.loudness,
            noiseFloor: quiet.floor.flatMap { decibels($0.squareRoot()) },
            leadingRoomTone: Double(quiet.sound?.lowerBound ?? frameCount) / sampleRate,
            trailingRoomTone: Double(frameCount - (quiet.sound?.upperBound ?? 0)) / sampleRate,
            loudestMomentary: loudness?.loudestMomentary.map { stretch($0.frames) },
            loudestShortTerm: loudness?.loudestShortTerm.map { stretch($0.frames) },
            loudnessCurve: loudness?.curve ?? LoudnessCurve())
    }

    private func decibels(_ magnitude: Double) -> Double? {
        magnitude > 0 ? 20 * log10(magnitude) : nil
    }

    private func time(_ frame: Int) -> Double { Double(firstFrame + frame) / sampleRate }

    private func stretch(_ frames: Range<Int>) -> Analysis.Stretch {
        Analysis.Stretch(start: time(frames.lowerBound), end: time(frames.upperBound))
    }
}
