import Foundation
import Testing
import WavecrestTestSupport
import WavecrestViews

struct PeaksTests {
    /// Four seconds at 8 kHz, each a square wave of one level.
    let steps = wavFile(
        [0.125, 0.5, 0.25, 0].flatMap { level in
            (0..<8000).map { $0 % 2 == 0 ? Float(level) : -Float(level) }
        })

    private func peaks(_ query: String, of audio: [UInt8]? = nil) async throws -> ParsedJSON {
        ParsedJSON(try await render(PeaksView(), query, audio: audio ?? steps).bytes)
    }

    @Test(arguments: [
        ("count=4", [0.25, 1, 0.5, 0]), ("count=4&normalize=false", [0.125, 0.5, 0.25, 0]),
        ("perSecond=1&start=2", [1, 0]), ("perSecond=1&start=2&normalize=file", [0.5, 0]),
        ("count=2&start=0:02&end=99", [1, 0]), ("count=2&bins=4&normalize=false", [0.5, 0.25]),
        ("count=2&bins=4&resample=mean&normalize=false", [0.3125, 0.125]),
        ("count=4&scale=db", [0.699, 0.9, 0.799, 0]),
        ("count=2&start=3", [0, 0]),
    ])
    func amplitudes(query: String, expected: [Double]) async throws {
        let found = try await peaks(query).amplitudes.numbers
        #expect(found.count == expected.count, "\(found)")
        #expect(zip(found, expected).allSatisfy { abs($0 - $1) < 0.002 }, "\(found)")
    }

    @Test func fewBinsForManyValuesAreNotRepeatedOverTheWholeFile() async throws {
        // Once for each of the audio's 32,000 frames, they would take 12 GB.
        let query = "end=0.000125&bins=1&count=100000&normalize=file"
        #expect(Set(try await peaks(query).amplitudes.numbers) == [0.25])
    }

    @Test func channelsThatCancelAreNotAveraged() async throws {
        let reply = try await peaks(
            "count=1&channels=split&normalize=false",
            of: wavFile([0.5, -0.5, 0.5, -0.5], channelCount: 2))
        #expect(reply.amplitudes.numbers == [0.5])
        #expect(reply.peaks.numbers == [0.5])
        #expect(reply.channels.list.map(\.min.numbers) == [[0.5], [-0.5]])
    }

    @Test func withFewerFramesThanBucketsValuesRepeat() async throws {
        #expect(
            try await peaks("count=4", of: wavFile([0.25, -0.5])).peaks.numbers == [
                0.25, 0.25, 0.5, 0.5,
            ])
    }

    @Test func aRequestFinerThanTheSummaryIsMeasuredFromTheSource() async throws {
        var samples = [Float](repeating: 0, count: 200_000)
        samples[100_003] = 0.5
        let found = try await peaks("start=12.5&end=12.501&count=8", of: wavFile(samples)).peaks
            .numbers
        #expect(found == [0, 0, 0, 0.5, 0, 0, 0, 0])
    }

    @Test func wavesurferGetsSignedPeaksWithinFullScale() async throws {
        let reply = try await peaks(
            "format=wavesurfer&count=2", of: wavFile([0.25, -0.5, 2, 0], float: true))
        #expect(reply.peaks.list.map(\.numbers) == [[-0.5, 1]])
        #expect(reply.duration.number == 0.0005)
    }

    @Test func voiceNotesHaveTheirServicesSizes() async throws {
        func bytes(_ format: String) async throws -> [UInt8] {
            Array(
                Data(base64Encoded: try await peaks("format=\(format)").waveform.string ?? "")
                    ?? Data())
        }
        #expect(
            try await bytes("discord")
                == [64, 255, 128, 0].flatMap { [UInt8](repeating: $0, count: 10) })
        #expect(
            try await bytes("whatsapp")
                == [25, 100, 50, 0].flatMap { [UInt8](repeating: $0, count: 16) })
        #expect(
            try await peaks("format=matrix").waveform.numbers
                == [256, 1024, 512, 0].flatMap { [Double](repeating: $0, count: 25) })
        // The mean peak is 7168, so the first second's 4096 is 4096 × 31 / 12902 = 9: 01001 in each
        // five bits.
        let telegram = try await bytes("telegram")
        #expect(telegram.count == 63)
        #expect(telegram.prefix(2) == [0b001_01001, 0b1_01001_01])
    }

    @Test func audiowaveformsDataTruncatesTowardZeroAndKeepsTheLastPoint() async throws {
        let audio = wavFile(
            [-301, -300, 1001, 0, 32767, 32767].map { $0 / 32768 }, channelCount: 2)
        #expect(
            try await peaks("format=audiowaveform&samplesPerPixel=2&bits=16", of: audio).data
                .numbers == [-300, 500, 32767, 32767])
        let merged = try await render(BinaryPeaksView(), "samplesPerPixel=2", audio: audio).bytes
        #expect(
            merged == [
                1, 0, 0, 0, 1, 0, 0, 0, 0x40, 0x1F, 0, 0, 2, 0, 0, 0, 2, 0, 0, 0, 255, 1, 127, 127,
            ])
        let split = try await render(
            BinaryPeaksView(), "pixelsPerSecond=2600&channels=split", audio: audio
        ).bytes
        #expect(split[0] == 2)
        #expect(split[12] == 3)
        #expect(split[20] == 2)
        #expect(split[24...] == [255, 127, 255, 127])
    }

    @Test(arguments: [
        ("count=0", "count"), ("count=1e99", "count"), ("count=inf", "count"),
        ("count=0x10", "count"), ("count=2&count=3", "count"),
        ("count=2&perSecond=2", "perSecond"), ("start=-1", "start"), ("start=4", "start"),
        ("start=1&end=1", "end"),
        ("floor=-40", "floor"), ("bits=8", "bits"), ("format=telegram&count=5", "count"),
        ("format=mp3", "format"),
        ("perSecond=1000000", "perSecond"),
        ("format=audiowaveform&pixelsPerSecond=9000", "pixelsPerSecond"),
    ])
    func badOptionsAreNamed(query: String, option: String) async throws {
        #expect(try await refusal { try await peaks(query) }?.option == option)
    }

    @Test func tooManyBinsForTheChannelsAreBlamed() async throws {
        let audio = wavFile(sine(seconds: 0.01, channelCount: 17), channelCount: 17)
        #expect(try await refusal { try await peaks("bins=1e6", of: audio) }?.option == "bins")
    }

    @Test func namesAndValuesAreTakenAsPeopleTypeThem() async throws {
        #expect(try await peaks("Per_Second= 1 &SCALE=dB&normalize").amplitudes.numbers.max() == 1)
    }
}
