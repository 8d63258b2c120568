import WavecrestSignal
import WavecrestSystem
import WavecrestWaveform

/// Measures the lows, mids and highs of some frames, in bins.
package struct BandJob: Job {
    package static let name = "BandJob"

    package let binSize: Int
    private let crossovers: Crossovers
    private let frames: Range<Int>
    private let info: AudioInfo

    /// `frames` is widened to whole bins, which lie on a grid from the start of the audio.
    package init(_ crossovers: Crossovers, frames: Range<Int>, binSize: Int, info: AudioInfo) {
        let end = min((frames.upperBound + binSize - 1) / binSize * binSize, info.frames)
        self.crossovers = crossovers
        self.frames = frames.lowerBound / binSize * binSize..<end
        self.binSize = binSize
        self.info = info
    }

    /// The job whose result is stored: all of the audio, at the standard crossovers.
    package init(allOf info: AudioInfo) {
        let binSize = BandSummary.binSize(frames: info.frames, channelCount: info.channelCount)
        self.init(.standard, frames: 0..<info.frames, binSize: binSize, info: info)
    }

    package var isBrief: Bool { info.reachesQuickly(frames) }

    /// Two bytes for each of three bands.
    var resultBytes: Int { 6 * info.channelCount * (frames.count / binSize + 1) }

    package func run(on sources: AudioSources) throws -> BandSummary {
        let settling = crossovers.settlingFrames(sampleRate: info.sampleRate)
        let meters = try sources.audio.read(known: info) { shape in
            let decoded = max(0, frames.lowerBound - settling)..<frames.upperBound
            let cuts = shape.splitForSharing(decoded).map(\.lowerBound)
            // After a cut, a meter begins at the first bin by which its filters have settled.
            let joins = cuts.dropFirst().map {
                min(($0 + settling + binSize - 1) / binSize * binSize, frames.upperBound)
            }
            let edges = [frames.lowerBound] + joins + [frames.upperBound]
            return cuts.enumerated().map { index, cut in
                let meter = BandMeter(
                    crossovers, sampleRate: shape.sampleRate, channelCount: shape.channelCount,
                    binSize: binSize, settlingFrames: edges[index] - cut)
                return SinkRange(cut..<edges[index + 1], meter)
            }
        }
        let summary = BandSummary(
            joining: meters.sinks, frames: frames, binSize: binSize, channelCount: info.channelCount
        )
        guard let summary else { throw DecodeError.unreadable }
        return summary
    }

    package func accepts(_ output: BandSummary) -> Bool {
        output.frames == frames && output.binSize == binSize
            && output.channelCount == info.channelCount
    }

    package func write(to writer: inout ByteWriter) {
        crossovers.write(to: &writer)
        info.write(to: &writer)
        for number in [frames.lowerBound, frames.upperBound, binSize] { writer.write(number) }
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        crossovers = try Crossovers(from: &reader)
        info = try AudioInfo(from: &reader)
        let start = try reader.read(in: 0...info.frames - 1)
        frames = start..<(try reader.read(in: start + 1...info.frames))
        binSize = try reader.read(in: BandSummary.smallestBin...AudioBounds.frames.upperBound)
    }
}
