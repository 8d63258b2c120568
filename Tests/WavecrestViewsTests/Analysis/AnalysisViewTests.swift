import Foundation
import Testing
import WavecrestTestSupport
import WavecrestViews

struct AnalysisViewTests {
    func analysis(_ query: String = "", of audio: [UInt8]) async throws -> [String: Any] {
        try await render(AnalysisView(), query, audio: audio).json
    }

    @Test func aToneHasEveryFigure() async throws {
        let tone = sine(1000, amplitude: 0.1, seconds: 3, sampleRate: 48000, channelCount: 2)
        let reply = try await analysis(of: wavFile(tone, sampleRate: 48000, channelCount: 2))
        let expected = [
            "duration": 3, "sampleRate": 48000, "channelCount": 2, "loudness": -20,
            "loudnessRange": 0, "truePeak": -20, "samplePeak": -20, "rms": -23.01, "dcOffset": 0,
            "clippedSamples": 0, "leadingSilence": 0, "trailingSilence": 0, "stereoCorrelation": 1,
        ]
        for (name, value) in expected {
            #expect(abs(try reply.figure(name) - value) < 0.02, "\(name)")
        }
    }

    @Test func silenceHasNoLevels() async throws {
        let reply = try await analysis(of: wavFile(sine(amplitude: 0)))
        for name in ["loudness", "loudnessRange", "truePeak", "samplePeak", "rms"] {
            #expect(reply[name] is NSNull, "\(name)")
        }
    }

    @Test(arguments: [
        ("", [0, 3.250625], 5.0), ("silenceDuration=0.2", [0, 2, 3.250625], 5),
        ("start=0.25&end=3", [0.25], 0),
        ("silenceThreshold=-10&clipThreshold=1", [0, 3.250625], 0),
    ])
    func faultsAreInTheAudiosOwnTime(query: String, silences: [Double], clipped: Double)
        async throws
    {
        let output = try await render(AnalysisView(), query, audio: faultyAudio)
        let listed = try #require(output.json["silences"] as? [[String: Any]])
        #expect(try listed.map { try $0.figure("start") } == silences)
        #expect(try output.json.figure("clippedSamples") == clipped)

        var stored = try await KnownAudio(faultyAudio)
        stored.hasSource = false
        #expect(try await plan(AnalysisView(), query).render(stored).bytes == output.bytes)
    }

    @Test(arguments: [(0, 0.0), (4, 1.49)])
    func surroundChannelsCountMore(channel: Int, gain: Double) async throws {
        let tone = sine(1000, amplitude: 0.1)
        let alone = try await analysis(of: wavFile(tone)).figure("loudness")
        // The low-frequency channel is loud, and must not count.
        let samples = tone.flatMap { sample in (0..<6).map { $0 == channel || $0 == 3 ? sample : 0 }
        }
        let loudness = try await analysis(of: wavFile(samples, channelCount: 6)).figure("loudness")
        #expect(abs(loudness - alone - gain) < 0.02)
    }

    @Test func aRangeIsNoFinerThanTheGrain() async throws {
        var audio = try await KnownAudio(faultyAudio)
        audio.grain = 64
        let reply = try await plan(AnalysisView(), "start=1.001&end=1.0011").render(audio).json
        #expect(try [reply.figure("start"), reply.figure("end")] == [1, 1.008])
    }

    @Test(arguments: [("start=9", "start"), ("silenceDuration=0", "silenceDuration")])
    func refuses(query: String, option: String) async throws {
        #expect(try await refusal { try await analysis(query, of: faultyAudio) }?.option == option)
    }
}
