import Testing
import WavecrestBytes
import WavecrestSignal
import WavecrestTestSupport
import WavecrestWaveform

struct AnalysisTests {
    func level(_ value: Float, count: Int) -> [Float] { Array(repeating: value, count: count) }

    @Test func aFullScaleSineHasItsFigures() {
        let analysis = analyze(sine(250, amplitude: 1))
        #expect(isNear(analysis.rms, -3.01, within: 0.001))
        #expect(analysis.samplePeak == 0)
        #expect(analysis.clippedSamples == 0)
        #expect(isNear(analysis.dcOffset, 0, within: 1e-6))
        #expect(analysis.stereoCorrelation == nil)
        #expect(analysis.silences.isEmpty)
    }

    @Test func silenceHasNoLevels() throws {
        let analysis = analyze(silence(count: 16000), channelCount: 2)
        let figures = [analysis.loudness, analysis.truePeak, analysis.samplePeak, analysis.rms]
        #expect(figures + [analysis.stereoCorrelation] == Array(repeating: nil, count: 5))
        #expect(analysis.leadingSilence == 1)
        #expect(analysis.trailingSilence == 1)
        #expect(analysis.silences == [analysis.range])
        #expect(try Analysis(bytes: analysis.bytes) == analysis)
    }

    @Test(arguments: [1, 2, 100, 4096])
    func onlyRunsOfThreeClip(blockFrames: Int) {
        let gap = silence(count: 2000)
        let left = [
            [1, 1], gap, [1, -1, 1], gap, [-1, -1, -1], gap, level(32767 / 32768, count: 5),
        ]
        .flatMap { $0 }
        let analysis = analyze(
            interleaved(left, silence(count: left.count)), channelCount: 2, blockFrames: blockFrames
        )
        #expect(analysis.clippedSamples == 8)
        #expect(analysis.clips.map(\.start) == [4005.0 / 8000, 6008.0 / 8000])
    }

    @Test(arguments: [7, 4096], [0.01, 0.5])
    func silencesHaveExactEdges(blockFrames: Int, duration: Double) {
        let shortest = Int(duration * 8000)
        let sound = level(0.5, count: 100)
        let left = [
            silence(count: 40), sound, silence(count: shortest - 1), sound,
            level(0.0009, count: shortest), sound, silence(count: 8000),
        ].flatMap { $0 }
        var settings = AnalysisSettings()
        settings.silenceDuration = duration
        let analysis = analyze(
            interleaved(silence(count: left.count), left), channelCount: 2,
            blockFrames: blockFrames,
            settings: settings)
        #expect(analysis.leadingSilence == 0.005)
        #expect(analysis.trailingSilence == 1)
        let edges = [239 + shortest, 239 + 2 * shortest, left.count - 8000, left.count]
        #expect(
            analysis.silences.flatMap { [$0.start, $0.end] } == edges.map { Double($0) / 8000 })
        #expect(analysis.longestSilence == analysis.silences.last)
    }

    @Test func stereoFiguresKeepTheChannelsApart() {
        let left = noise(count: 8000)
        func analysis(right: [Float]) -> Analysis {
            analyze(interleaved(left, right), channelCount: 2)
        }
        #expect(isNear(analysis(right: left.map { $0 / 2 }).stereoCorrelation, 1, within: 1e-6))
        #expect(isNear(analysis(right: left.map { -$0 }).stereoCorrelation, -1, within: 1e-6))
        #expect(
            isNear(analysis(right: noise(count: 8000, seed: 2)).stereoCorrelation, 0, within: 0.05))
        #expect(analysis(right: level(-0.25, count: 8000)).stereoCorrelation == nil)
        #expect(analysis(right: level(-0.25, count: 8000)).dcOffset == -0.25)
    }

    @Test func memoryDoesNotGrowWithTheAudio() {
        let analyzer = Analyzer(AnalysisSettings(), sampleRate: 8000, channels: [.main, .main])
        noise(count: 16000 * 5).withUnsafeBufferPointer { samples in
            #expect(allocations { analyzer.append(samples) } == 0)
        }
    }

    @Test func damagedBytesNeverTrap() throws {
        let analysis = analyze(silence(count: 5000) + level(1, count: 5000))
        let bytes = analysis.bytes
        #expect(try Analysis(bytes: bytes) == analysis)
        for count in bytes.indices {
            #expect(throws: MalformedBytes()) { try Analysis(bytes: Array(bytes.prefix(count))) }
            var damaged = bytes
            damaged[count] = 0xFF
            #expect((try? Analysis(bytes: damaged))?.range.duration.isFinite != false)
        }
    }
}
