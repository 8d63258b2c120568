import Testing
import WavecrestSignal
import WavecrestTestSupport
import WavecrestWaveform

struct SpectrogramTests {
    func plan(
        columns: Int, over frames: Range<Int>, channelCount: Int = 1, split: Bool = false
    ) throws -> SpectrogramPlan {
        let layout = SpectrogramLayout(
            columnCount: columns, bands: BandLayout(), fft: .standard, splitsChannels: split)
        return try #require(
            SpectrogramPlan(layout, over: frames, sampleRate: 8000, channelCount: channelCount))
    }

    @Test func columnsFollowTheAudio() throws {
        let samples = sine(320, amplitude: 1, seconds: 2) + sine(2100, amplitude: 0.1, seconds: 2)
        let plan = try plan(columns: 8, over: 0..<32000)
        let result = plan.join(
            segments(of: samples, channelCount: 1, cuts: [0, 32000], sink: plan.meter))
        for (column, frequency, level) in [
            (1, 320.0, 0.0), (2, 320, 0), (5, 2100, -20), (6, 2100, -20),
        ] {
            let levels = result.decibels(column: column)
            #expect(isNear(total(ofDecibels: levels), level, within: 0.02))
            #expect(
                levels.firstIndex(of: levels.max()!)
                    == plan.bands.edges.lastIndex { $0 < frequency })
        }
    }

    @Test func oneClickInAnHourShows() throws {
        let plan = try plan(columns: 200, over: 0..<3600 * 8000)
        let meter = plan.meter(from: 0)
        let quiet = silence(count: 8000)
        for second in 0..<3600 { meter.append(second == 1810 ? [1] + quiet.dropFirst() : quiet) }
        let result = plan.join([meter])
        #expect((0..<200).filter { result.decibels(column: $0)[31] > -200 } == [100])
        #expect(result.decibels(column: 100)[31] > -40)
    }

    @Test(arguments: [1, 7, 50, 3000], [false, true])
    func segmentsGiveWhatOnePassGives(columns: Int, split: Bool) throws {
        let samples = noise(count: 2 * 30000)
        let plan = try plan(columns: columns, over: 0..<30000, channelCount: 2, split: split)
        let results = [[0, 30000], [0, 3, 700, 900, 17001, 29990, 30000]].map {
            plan.join(segments(of: samples, channelCount: 2, cuts: $0, sink: plan.meter))
        }
        #expect(results[0] == results[1])
        #expect(results[0].levels.allSatisfy { $0 > -12000 && $0 < 0 })
        #expect(plan.describes(try Spectrogram(bytes: results[0].bytes)))
    }

    @Test func tilesMatchTheWhole() throws {
        let samples = noise(count: 20000)
        let results = try [(20, 0..<20000), (5, 10000..<15000)].map { columns, range in
            let plan = try plan(columns: columns, over: range)
            let cuts = [plan.frames.lowerBound, min(plan.frames.upperBound, 20000)]
            return plan.join(segments(of: samples, channelCount: 1, cuts: cuts, sink: plan.meter))
        }
        #expect(Array(results[0].levels[10 * 32..<15 * 32]) == results[1].levels)
    }

    @Test func splitChannelsKeepApart() throws {
        let samples = interleaved(silence(count: 8000), sine(1000))
        let plan = try plan(columns: 3, over: 0..<8000, channelCount: 2, split: true)
        let result = plan.join(
            segments(of: samples, channelCount: 2, cuts: [0, 8000], sink: plan.meter))
        let loudest = [0, 1].map { channel in
            result.decibels(column: 1, channel: channel).max()
        }
        #expect(loudest[0] == -200)
        #expect(isNear(loudest[1], -6, within: 1))
    }

    @Test func oneFrameFillsEveryColumn() throws {
        let plan = try plan(columns: 200, over: 0..<1)
        let result = plan.join(segments(of: [1], channelCount: 1, cuts: [0, 1], sink: plan.meter))
        #expect(result.levels.count == 6400)
        #expect(result.levels.allSatisfy { $0 > -10000 })
    }

    @Test(arguments: [
        (FrequencyScale.linear, 600, 1024), (.mel, 600, 2048), (.logarithmic, 600, 4096),
        (.logarithmic, 2, 1024),
    ])
    func theSizeSuitsThePicture(scale: FrequencyScale, seconds: Int, size: Int) {
        let layout = SpectrogramLayout(
            columnCount: 1800, bands: BandLayout(count: 512, scale: scale, highest: 1e9),
            fft: .standard, fitsSize: true)
        let plan = SpectrogramPlan(
            layout, over: 0..<seconds * 44100, sampleRate: 44100, channelCount: 2)
        #expect(plan?.fft.size == size)
    }
}
