import Testing
import WavecrestWaveform

struct WaveformAPITests {
    @Test func aSummaryGivesLevels() throws {
        let made: Summary? = Summary(samples: [0.5, -1, 0.5, 0], channelCount: 2, sampleRate: 4)
        let summary = try #require(made)
        let counts: [Int] = [summary.sampleRate, summary.frames, summary.channelCount]
        let duration: Double = summary.duration
        #expect(counts == [4, 2, 2])
        #expect(duration == 0.5)

        let levels: Levels = summary.levels(count: 2)
        let shape: [Int] = [levels.count, levels.channelCount]
        let merged: [[Float]] = [levels.minima(), levels.maxima(), levels.peaks()]
        let right: [[Float]] = [
            levels.minima(channel: 1), levels.maxima(channel: 1), levels.peaks(channel: 1),
            levels.rms(channel: 1),
        ]
        #expect(shape == [2, 2])
        #expect(merged == [[-1, 0], [0.5, 0.5], [1, 0.5]])
        #expect(right == [[-1, 0], [-1, 0], [1, 0], [1, 0]])

        let range: Range<Int>? = 1..<2
        let rms: [Float] = summary.levels(count: 1, in: range).rms()
        #expect(rms == [Float(0.125).squareRoot()])
        requireSendable(Summary.self)
        requireSendable(Levels.self)
    }

    @Test func noSamplesGiveNoSummary() {
        #expect(Summary(samples: [], channelCount: 1, sampleRate: 8000) == nil)
    }
}
