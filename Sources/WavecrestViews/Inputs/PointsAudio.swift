import WavecrestDecoding
import WavecrestWaveform

/// A data file of audiowaveform's, standing in for the audio that it was made from.
struct PointsAudio: Audio {
    let points: PeakPoints?
    let grain = 1
    private let summarized: SummarizedAudio

    init(file bytes: [UInt8]) throws(ViewError) {
        let points = try AudiowaveformPeaks(file: bytes).points
        // Levels come from the points. The summary only has to know the largest sample.
        let peak = points.values.reduce(0) { max($0, abs(Float($1))) } / 32768
        guard points.count > 0, AudioBounds.frames.contains(points.frames),
            let summary = Summary(samples: [peak], channelCount: 1, sampleRate: points.sampleRate)
        else {
            throw .invalidRequest(
                "The data has \(points.count) points of \(points.samplesPerPixel) samples at "
                    + "\(points.sampleRate) Hz, which is no audio. Make it again.")
        }
        let info = AudioInfo(
            sampleRate: points.sampleRate, channelCount: points.laneCount, frames: points.frames)
        self.points = points
        summarized = SummarizedAudio(info: info, summary: summary)
    }

    var knownInfo: AudioInfo? { summarized.info }

    func summary() -> SummarizedAudio { summarized }

    func run<Work: Job>(_ job: Work) throws -> Work.Output {
        throw ViewError.invalidRequest(
            "audiowaveform's data holds only peaks, and this needs samples. Send the audio itself.")
    }

    func remembered<Work: Job>(_ job: Work) throws -> Work.Output { try run(job) }
}
