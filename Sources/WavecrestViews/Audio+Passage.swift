import WavecrestDecoding
import WavecrestText
import WavecrestWaveform

extension Audio {
    /// `range` for a job, widened to whole grains: the figures of a single frame are its samples.
    func passage(_ range: TimeRange) -> Passage {
        guard grain > 1, let info = knownInfo, let frames = try? info.frames(in: range) else {
            return Passage(range, info: knownInfo)
        }
        let start = info.seconds(frames.lowerBound / grain * grain)
        let end = info.seconds((frames.upperBound + grain - 1) / grain * grain)
        return Passage(TimeRange(start: start, end: range.end == nil ? nil : end), info: info)
    }

    func info() async throws -> AudioInfo {
        if let knownInfo { knownInfo } else { try await run(InfoJob()) }
    }
}

extension AudioInfo {
    /// The `start` and `end` of a reply.
    func bounds(of frames: Range<Int>) -> [JSON.Member] {
        [
            ("start", .number(seconds(frames.lowerBound))),
            ("end", .number(seconds(frames.upperBound))),
        ]
    }
}
