import Foundation
import Testing
import WavecrestTestSupport
import WavecrestViews

struct CheckViewTests {
    func check(_ query: String, _ audio: [UInt8] = faultyAudio) async throws -> Output {
        try await render(CheckView(), query, audio: audio)
    }

    @Test(arguments: [
        ("minDuration", "4.000625", "4.001"), ("maxDuration", "4.000625", "4"),
        ("minLoudness", "-30", "-20"), ("maxLoudness", "-20", "-30"), ("maxTruePeak", "2", "-1"),
        ("maxClippedSamples", "5", "4"), ("maxLeadingSilence", "1", "0.99"),
        ("maxTrailingSilence", "0.75", "0.74"), ("maxSilence", "1", "0.99"),
        ("sampleRate", "8000", "44100"), ("channelCount", "1", "2"),
    ])
    func eachLimitPassesAndFails(name: String, kept: String, broken: String) async throws {
        for (limit, passes) in [(kept, true), (broken, false)] {
            let output = try await check("\(name)=\(limit)")
            let first = try #require((output.json["checks"] as? [[String: Any]])?.first)
            #expect(first["name"] as? String == name)
            #expect(first["passed"] as? Bool == passes)
            #expect(try first.figure("limit") == Double(limit))
            #expect(try output.json["passed"] as? Bool == passes)
            #expect((output.failure == nil) == passes)
        }
    }

    @Test func aSilenceShorterThanThoseListedStillBreaksItsLimit() async throws {
        #expect(
            try await check("start=1&end=3&maxSilence=0.2").failure
                == "Longest silence is 0.25 s, and must be at most 0.2 s.")
    }

    @Test(arguments: [(0.0, 1.0, "silent"), (0.5, 0.3, "400 ms")])
    func aMissingFigureFailsOnlyAMinimum(amplitude: Double, seconds: Double, why: String)
        async throws
    {
        let audio = wavFile(sine(amplitude: amplitude, seconds: seconds))
        #expect(try await check("maxLoudness=-60", audio).failure == nil)
        #expect(try await check("minLoudness=-60", audio).failure?.contains(why) == true)
    }

    @Test func aFileThatIsCutShortFailsWithNoLimits() async throws {
        let cut = Array(faultyAudio.dropLast(5000))
        #expect(try await check("").failure == nil)
        #expect(try await check("", cut).failure?.contains("cut short") == true)
        #expect(try await check("allowWarnings=true", cut).failure == nil)
    }

    @Test(arguments: [
        ("minLoudness=-14&maxLoudness=-16", "maxLoudness"),
        ("minDuration=1:00&maxDuration=59", "maxDuration"), ("channelCount=1.5", "channelCount"),
        ("clipThreshold=-1", "clipThreshold"),
        ("maxLeadingSilence=1&silenceDuration=2", "silenceDuration"),
        ("maxSilence=1&silenceDuration=5", "silenceDuration"),
    ])
    func refusesBeforeReadingAudio(query: String, option: String) async throws {
        #expect(try await refusal { try plan(CheckView(), query) }?.option == option)
    }
}
