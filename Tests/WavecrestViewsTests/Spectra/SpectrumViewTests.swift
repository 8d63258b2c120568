import Foundation
import Testing
import WavecrestTestSupport
import WavecrestViews

struct SpectrumViewTests {
    /// A second at 500 Hz and -6 dB, then one at 2100 Hz and -20 dB.
    static let twoTones = wavFile(sine(500) + sine(2100, amplitude: 0.1))

    func spectrum(_ query: String = "", of audio: [UInt8] = twoTones) async throws -> [String: Any]
    {
        try await render(SpectrumView(), query, audio: audio).json
    }

    @Test(arguments: [8000, 44100, 48000, 192_000])
    func aToneHasItsLevelAndFrequency(sampleRate: Int) async throws {
        let tone = sine(3000, amplitude: 1, seconds: 0.2, sampleRate: sampleRate)
        let reply = try await spectrum(of: wavFile(tone, sampleRate: sampleRate, float: true))
        let edges = try reply.row("edges")
        let decibels = try reply.row("decibels")
        #expect(edges.count == 33)
        #expect(edges.first == 40)
        #expect(edges.last == min(16000, Double(sampleRate) / 2))
        #expect(abs(totalLevel(decibels)) < 0.02)
        #expect(abs(try reply.figure("peakFrequency") - 3000) < 1)
        #expect(abs(try reply.figure("amplitude") - 0.5.squareRoot()) < 1e-4)
        for (level, share) in zip(decibels, try reply.row("bands")) {
            #expect(abs(share - max(level / 80 + 1, 0)) < 0.001)
        }
    }

    @Test(arguments: [
        ("time=0.5", 500.0, -6.02), ("time=1.5", 2100, -20), ("end=1", 500, -6.02),
        ("start=1&end=9", 2100, -20), ("start=1&window=blackman-harris&fftSize=256", 2100, -20),
        ("time=0.5&bands=all", 500, -6.02), ("start=1&frequencyScale=mel&bands=7", 2100, -20),
    ])
    func optionsChooseWhatIsMeasured(query: String, frequency: Double, level: Double) async throws {
        let reply = try await spectrum(query)
        #expect(abs(try reply.figure("peakFrequency") - frequency) < 1)
        #expect(abs(totalLevel(try reply.row("decibels")) - level) < 0.02)
    }

    @Test func thePeakIsSoughtAboveTheBandsUnlessTheirTopIsGiven() async throws {
        let samples = zip(
            sine(30000, sampleRate: 96000), sine(900, amplitude: 0.1, sampleRate: 96000))
        let audio = wavFile(samples.map { $0 + $1 + 0.3 }, sampleRate: 96000)
        #expect(abs(try await spectrum(of: audio).figure("peakFrequency") - 30000) < 2)
        let limited = try await spectrum("minFrequency=100&maxFrequency=16000", of: audio)
        #expect(abs(try limited.figure("peakFrequency") - 900) < 2)
    }

    @Test(arguments: ["", "time=0", "time=0.000125", "bands=all"])
    func oneSilentFrameGivesFiniteNumbers(query: String) async throws {
        let reply = try await spectrum(query, of: wavFile([0]))
        #expect(Set(try reply.row("decibels")) == [-200])
        #expect(reply["peakFrequency"] is NSNull)
    }

    @Test(arguments: ["", "time=1.25", "time=2", "start=0.3&end=0.31"])
    func knowingTheLengthChangesNothing(query: String) async throws {
        let served = try await plan(SpectrumView(), query).render(KnownAudio(Self.twoTones))
        #expect(try await render(SpectrumView(), query, audio: Self.twoTones).bytes == served.bytes)
    }

    @Test func theMeanOfAllTheAudioIsKeptAndServesDancingBars() async throws {
        var audio = try await KnownAudio(Self.twoTones)
        audio.hasSource = false
        let bands = try await plan(SpectrumView(), "bands=12").render(audio).json.row("bands")
        let svg = try await plan(svgView, "style=dancingBars&count=12").render(audio).bytes
        let bars = heights(String(decoding: svg, as: UTF8.self))
        #expect(bars.count == 12)
        #expect(zip(bars, bands).allSatisfy { abs($0 - max(3, 160 * $1)) < 1.1 })
        await #expect(throws: ViewError.sourceEvicted) {
            try await plan(svgView, "style=dancingBars&end=1").render(audio)
        }
    }

    @Test(arguments: [
        ("fftSize=1000", "fftSize"), ("bands=0", "bands"), ("time=2.1", "time"),
        ("start=2", "start"), ("time=1&end=2", "end"), ("minFrequency=0", "minFrequency"),
        ("minFrequency=4000", "minFrequency"), ("minFrequency=9&maxFrequency=9", "minFrequency"),
        ("bands=all&frequencyScale=mel", "frequencyScale"), ("floor=0", "floor"),
        ("ceiling=-90", "ceiling"),
    ])
    func refuses(query: String, option: String) async throws {
        #expect(try await refusal { try await spectrum(query) }?.option == option)
    }
}
