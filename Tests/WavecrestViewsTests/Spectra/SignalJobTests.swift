import Testing
import WavecrestDecoding
import WavecrestSignal
import WavecrestSystem
import WavecrestTestSupport
import WavecrestViews
import WavecrestWaveform

struct SignalJobTests {
    /// `wav` in another format.
    func encoded(_ wav: [UInt8], _ arguments: String) async throws -> [UInt8] {
        let command = "ffmpeg -v error -i - \(arguments) -".split(separator: " ").map(String.init)
        return try await runProgram(command, input: wav).output
    }

    @Test func anInstantDecodesOnlyWhatIsNear() async throws {
        // Only a decode that reaches this sample can warn of it.
        let audio = wavFile(sine(seconds: 8) + [.nan], float: true)
        #expect(try await render(SpectrumView(), "time=1", audio: audio).warnings.isEmpty)
        #expect(try await render(SpectrumView(), "end=1", audio: audio).warnings.count == 1)
    }

    @Test func segmentsGiveWhatOnePassGives() async throws {
        let second = sine(700)
        let samples = (0..<140).flatMap { $0 % 7 == 0 ? second.map { $0 / 4 } : second }
        let audio = try await KnownAudio(wavFile(samples, float: true))
        let job = SpectrumJob(.standard, over: Passage(TimeRange(), info: audio.knownInfo))
        let joined = try await audio.run(job).result()
        let whole = FFT.standard.spectrum(of: samples, sampleRate: 8000)
        #expect(zip(joined.power, whole.power).allSatisfy { abs($0 / $1 - 1) < 1e-5 })
    }

    @Test(arguments: ["", "end=1", "start=1&end=60"])
    func aFormatThatStatesNoLengthIsMeasuredAlike(query: String) async throws {
        let audio = try await encoded(SpectrumViewTests.twoTones, "-c:a aac -f adts")
        for view: any View in [SpectrumView(), SpectrogramView()] {
            let served = try await plan(view, query).render(KnownAudio(audio))
            #expect(try await render(view, query, audio: audio).bytes == served.bytes)
        }
    }

    @Test(arguments: ["-c:a libvorbis -f ogg", "-c:a flac -f flac"])
    func channelsKeepTheirWeightsInAnyOrder(format: String) async throws {
        let gains: [Float] = [0, 0, 0.5, 0, 0, 1]
        let wav = wavFile(
            sine(sampleRate: 44100).flatMap { s in gains.map { $0 * s } }, sampleRate: 44100,
            channelCount: 6)
        let expected = try await render(AnalysisView(), audio: wav).json.figure("loudness")
        let actual = try await render(AnalysisView(), audio: encoded(wav, format)).json
        #expect(abs(try actual.figure("loudness") - expected) < 0.3)
    }

    @Test func aResultOfAnotherShapeIsRefused() async throws {
        let audio = try await KnownAudio(SpectrumViewTests.twoTones)
        let passage = Passage(TimeRange(), info: audio.knownInfo)
        func job(columns: Int, of passage: Passage) -> SpectrogramJob {
            let layout = SpectrogramLayout(
                columnCount: columns, bands: BandLayout(), fft: .standard)
            return SpectrogramJob(layout, of: passage, mostLevels: 1000)
        }
        let result = try await audio.run(job(columns: 4, of: passage))
        #expect(!job(columns: 5, of: passage).accepts(result))
        let other = Passage(
            TimeRange(), info: AudioInfo(sampleRate: 8000, channelCount: 1, frames: 9))
        #expect(!job(columns: 4, of: other).accepts(result))

        let spectrum = try await audio.run(SpectrumJob(.standard, over: passage))
        #expect(!SpectrumJob(try #require(FFT(size: 64)), over: passage).accepts(spectrum))
    }
}
