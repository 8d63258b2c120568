import Testing
import WavecrestSystem
import WavecrestTestSupport
import WavecrestViews

/// `peaks` with a data file of audiowaveform's in place of audio.
struct PeaksOfDataTests {
    /// Four points of a quarter of a second, in two lanes.
    let data = Array(
        """
        {"version": 2, "channels": 2, "sample_rate": 8000, "samples_per_pixel": 2000, "bits": 8,
         "length": 4, "data": [-1,2,-3,4, -16,8,0,0, 0,0,-8,32, -64,1,-2,2]}
        """.utf8)

    private func output(_ view: some View, _ query: String, of bytes: [UInt8]) async throws
        -> Output
    {
        try #require(try await plan(view, query).outputOfPrecomputed(.inMemory(bytes)))
    }

    @Test func amplitudesAreThePeaksOfThePointsInRange() async throws {
        let whole = try await output(PeaksView(), "count=2", of: data).json
        #expect(whole["amplitudes"] as? [Double] == [0.25, 1])
        #expect(whole["peaks"] as? [Double] == [0.125, 0.5])
        #expect(whole["duration"] as? Double == 1)
        let part = try await output(
            PeaksView(), "count=2&start=250ms&end=0.75s&normalize=file", of: data)
        #expect(try part.json["amplitudes"] as? [Double] == [0.25, 0.5])
        let lanes = try await output(PeaksView(), "format=wavesurfer&count=2", of: data).json
        #expect(lanes["peaks"] as? [[Double]] == [[-0.125, -0.5], [0.03125, 0.25]])
    }

    @Test(arguments: ["samplesPerPixel=64", "samplesPerPixel=640", "pixelsPerSecond=25"])
    func dataGivesWhatItsAudioGives(zoom: String) async throws {
        var random = SeededRandom(seed: 5)
        let samples = (0..<20_002).map { _ in Float.random(in: -1...1, using: &random) }
        let audio = wavFile(samples, channelCount: 2)
        let fine = "samplesPerPixel=64&bits=16&channels=split"
        let dat = try await render(BinaryPeaksView(), fine, audio: audio).bytes
        let json = try await render(PeaksView(), "format=audiowaveform&\(fine)", audio: audio).bytes
        let query = "\(zoom)&channels=split"
        let expected = try await render(BinaryPeaksView(), query, audio: audio).bytes
        #expect(try await output(BinaryPeaksView(), query, of: dat).bytes == expected)
        #expect(try await output(BinaryPeaksView(), query, of: json).bytes == expected)
    }

    @Test func theDataKeepsItsZoomAndGainsNoDetail() async throws {
        let kept = try await output(PeaksView(), "format=audiowaveform", of: data).json
        #expect(kept["samples_per_pixel"] as? Int == 2000)
        #expect(kept["data"] as? [Int] == [-3, 4, -16, 8, -8, 32, -64, 2])
        let finer = try await refusal {
            try await output(BinaryPeaksView(), "samplesPerPixel=256", of: data)
        }
        #expect(finer?.message.contains("has 2000 samples per pixel") == true)
        let split = try await refusal { try await output(PeaksView(), "channels=split", of: data) }
        #expect(split?.message.contains("no RMS") == true)
    }

    @Test func otherJSONIsNotTakenForData() throws {
        let reply = try FileDescriptor.inMemory(Array(#"{"error": "no such key"}"#.utf8))
        #expect(try !plan(PeaksView()).takesAsPrecomputed(reply))
    }
}
