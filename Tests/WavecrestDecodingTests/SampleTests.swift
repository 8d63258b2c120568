import Glibc
import Testing
import WavecrestTestSupport
import WavecrestWaveform

@testable import WavecrestDecoding

struct SampleTests {
    private func samples(of file: [UInt8]) throws -> [Float] {
        try source(file).read { _ in [SinkRange(AudioShape.everything, Recorder())] }.sinks[0]
            .samples
    }

    @Test func losslessFormatsKeepEverySixteenBitValue() async throws {
        let values = (-32768...32767).map { Float($0) / 32768 }
        let recipes = ["a.wav", "a.aiff", "a.flac", "-c:a pcm_s24le a.wav", "-c:a pcm_f64be a.caf"]
        for file in try await encode(wavFile(values), as: recipes) {
            #expect(try samples(of: file) == values)
        }
    }

    @Test func paddingIsRemovedFromAnM4AWithUnevenTimes() async throws {
        let jitter = "-af asetnsamples=1024:p=0,asetpts=PTS+100*eq(N\\,10240) a.m4a"
        #expect(try await summarize(encode(shortWAV, as: jitter)).info.frames == 96000)
    }

    @Test(arguments: ["a.mp3", "a.opus", "a.ogg", "a.m4a", "a.webm"])
    func encoderDelayIsRemoved(recipe: String) async throws {
        var samples = [Float](repeating: 0, count: 48000)
        samples[24000] = 0.9
        let file = try await encode(wavFile(samples, sampleRate: 48000), as: "-b:a 128k \(recipe)")
        let info = try await summarize(file).info
        let job = MeasureJob(buckets: Buckets(23000..<25000, count: 2000), info: info)
        let peaks = try await sharedPool.run(job, on: .inMemory(file)).peaks()
        #expect(peaks.firstIndex(of: peaks.max() ?? 0) == 1000)
        #expect(info.frames == 48000)
    }

    @Test func samplesAboveFullScaleAreKept() async throws {
        let wav = wavFile(sine(amplitude: 1.5, sampleRate: 48000), sampleRate: 48000, float: true)
        let recipes = ["-c:a pcm_f32be a.aiff", "a.mp3", "a.ogg", "a.opus", "a.m4a", "a.wv"]
        for file in try await encode(wav, as: recipes) + [wav] {
            #expect((1.35...1.9).contains(try await summarize(file).peak))
        }
    }

    @Test func samplesThatAreNotFiniteCountAsSilence() async throws {
        let samples = [0.25, .nan, .infinity, -.infinity] + sine(amplitude: 0.1)
        let wav = wavFile(samples, float: true)
        let recipes = ["-c:a pcm_f32be a.aiff", "-c:a pcm_f64be a.au", "-c:a pcm_f32le a.mka"]
        for file in try await encode(wav, as: recipes) + [wav] {
            let audio = try await summarize(file)
            #expect(audio.peak == 0.25)
            #expect(audio.codes == [.nonFiniteSamples])
        }
    }

    @Test func opusKeepsItsInputRateAndItsGain() async throws {
        let file = try await encode(
            wavFile(sine(sampleRate: 16000), sampleRate: 16000), as: "a.opus")
        var pages = file.pages
        // Minus 6.02 dB, in 256ths.
        pages[0] = pages[0].page(with: [UInt8](number: -1541, width: 2, bigEndian: false), at: 44)
        let (plain, quiet) = try await (summarize(file), summarize(Array(pages.joined())))
        #expect(plain.info.sampleRate == 16000)
        #expect(plain.info.frames == 16000)
        #expect(abs(quiet.peak / plain.peak - 0.5) < 0.001)
    }

    @Test func hugeSamplesAreClamped() async throws {
        let audio = try await summarize(wavFile([3e38, -3e38, 0], float: true))
        #expect(audio.peak == AudioBounds.largestSample)
        #expect(audio.codes == [])
    }

    @Test func channelsThatCancelAreHeard() async throws {
        let audio = try await summarize(wavFile(sine().flatMap { [$0, -$0] }, channelCount: 2))
        #expect(abs(audio.summary.levels(count: 1).rms()[0] - 0.3536) < 0.001)
    }

    @Test func theShortestAndQuietestAudioIsWhole() async throws {
        let recipes = ["a.wav", "a.aiff", "a.flac", "a.mp3", "a.opus"]
        for (samples, peak) in [([0.5], Float(0.5)), ([Float](repeating: 0, count: 9000), 0)] {
            let files = try await encode(wavFile(samples, sampleRate: 48000), as: recipes)
            for (recipe, file) in zip(recipes, files) {
                let audio = try await summarize(file)
                #expect(
                    abs(audio.info.frames - samples.count) < 50 && audio.codes == [], "\(recipe)")
                #expect(audio.peak == peak || ["a.mp3", "a.opus"].contains(recipe))
            }
        }
    }

    @Test func manyChannelsStayApart() async throws {
        let levels = (1...64).map { Float($0) / 128 }
        let wav = wavFile(Array(repeatElement(levels, count: 700).joined()), channelCount: 64)
        let measured = try await summarize(wav).summary.levels(count: 1)
        #expect((0..<64).map { measured.peaks(channel: $0)[0] } == levels)
    }

    @Test func eachFormatNamesItsSpeakers() async throws {
        // Only the fourth channel of the input, the subwoofer, sounds.
        let samples = sine(60, sampleRate: 48000).flatMap { sample -> [Float] in
            [0, 0, 0, sample, 0, 0]
        }
        let wav = wavFile(samples, sampleRate: 48000, channelCount: 6)
        for file in try await encode(wav, as: ["a.wav", "a.flac", "a.ogg", "a.opus", "a.caf"]) {
            var layout: [Speaker] = []
            let recorded = try source(file).read { shape in
                layout = shape.layout
                return [SinkRange(0..<4800, Recorder())]
            }.sinks[0].samples
            let loudest = try #require(recorded.firstIndex(of: recorded.max() ?? 0))
            #expect(layout[loudest % 6] == .lowFrequency)
        }
    }

    @Test(arguments: [8000, 44100, 96000])
    func resamplingKeepsATone(rate: Int) throws {
        let joined =
            wavFile([0], sampleRate: 48000)
            + wavFile(sine(1000, sampleRate: rate), sampleRate: rate)
        let resampled = try samples(of: joined).dropFirst()
        #expect(resampled.count == 48000)
        let errors = zip(resampled, sine(1000, sampleRate: 48000)).map { abs($0 - $1) }
        #expect(errors[200..<47800].max() ?? 1 < 0.003)
    }
}
