import Testing
import WavecrestCrypto
import WavecrestKit
import WavecrestTestSupport

struct SummaryTests {
    private func expectSameLevels(_ summary: Summary, _ expected: Summary) {
        #expect(summary.frames == expected.frames)
        #expect(summary.sampleRate == expected.sampleRate)
        let levels = summary.levels(count: 50)
        let wanted = expected.levels(count: 50)
        for channel in 0..<expected.channelCount {
            #expect(levels.minima(channel: channel) == wanted.minima(channel: channel))
            #expect(levels.maxima(channel: channel) == wanted.maxima(channel: channel))
        }
        #expect(zip(levels.rms(), wanted.rms()).allSatisfy { abs($0 - $1) < 1e-5 })
    }

    @Test(arguments: [1, 333, 48000])
    func blocksOfAnySizeGiveTheSummaryOfTheFile(blockSize: Int) async throws {
        let builder = try SummaryBuilder(channelCount: 2, sampleRate: 8000)
        for start in stride(from: 0, to: swell.count, by: blockSize) {
            builder.append(swell[start...].prefix(blockSize))
        }
        let file = try AudioFile(bytes: wavFile(swell, channelCount: 2, float: true))
        expectSameLevels(try builder.summary(), try await file.summary())
    }

    @Test func aSummaryCanBeTakenWhileItGrows() throws {
        let builder = try SummaryBuilder(channelCount: 2, sampleRate: 8000)
        builder.append(swell[..<1001])
        let early = try builder.summary()
        builder.append(swell[1001...])
        expectSameLevels(try builder.summary(), try swellSummary())
        expectSameLevels(
            early,
            try #require(Summary(samples: Array(swell[..<1000]), channelCount: 2, sampleRate: 8000))
        )
    }

    @Test func integersAndNonNumbersAreTaken() throws {
        let builder = try SummaryBuilder(channelCount: 1, sampleRate: 8000)
        builder.append(pcm16: [-32768, 16384])
        builder.append([.nan, .infinity])
        #expect(builder.frames == 4)
        #expect(try builder.summary().levels(count: 4).maxima() == [-1, 0.5, 0, 0])
    }

    @Test(arguments: [Int.min, 0, .max])
    func impossibleFormatsAreRefused(number: Int) async {
        await expectFailure(.invalidArgument, "channelCount") {
            try SummaryBuilder(channelCount: number, sampleRate: 8000)
        }
        await expectFailure(.invalidArgument, "sampleRate") {
            try SummaryBuilder(channelCount: 1, sampleRate: number)
        }
        await expectFailure(.invalidArgument, "channelCount") {
            try Analysis(samples: [0], channelCount: number, sampleRate: 8000)
        }
    }

    @Test func aBuilderWithNoWholeFrameHasNoSummary() async throws {
        let builder = try SummaryBuilder(channelCount: 2, sampleRate: 8000)
        builder.append([0.5])
        await expectFailure(.noAudio, "whole frame") { try builder.summary() }
    }

    @Test func aSavedSummaryLoads() throws {
        let folder = try Folder()
        try swellSummary().write(to: folder.path("saved"))
        let loaded = try Summary(contentsOf: folder.path("saved"))
        #expect(try WaveformPicture(loaded).svg() == WaveformPicture(swellSummary()).svg())
    }

    /// Users keep these files, so the layout that docs/libraries.md gives must never change.
    @Test func theSavedFormIsFixed() throws {
        let summary = try #require(Summary(samples: [0.5], channelCount: 1, sampleRate: 8000))
        let fields = [
            "5756534d", "01000000", "401f000000000000", "0100000000000000", "0100000000000000",
            "0100000000000000", "1000000000000000", "0000003f", "0000003f", "0000803e", "00400040",
            "51480cd82b05b81d",
        ]
        #expect(summary.serialized().hex == fields.joined())
    }

    @Test func everyDamagedByteAndEveryCutIsNoticed() async throws {
        let summary = try #require(Summary(samples: [0.5, -1], channelCount: 1, sampleRate: 8000))
        let bytes = summary.serialized()
        for index in bytes.indices {
            var damaged = bytes
            damaged[index] ^= 1
            await expectFailure(.invalidSummary, "summary") { try Summary(serialized: damaged) }
            await expectFailure(.invalidSummary, "summary") {
                try Summary(serialized: Array(bytes[..<index]))
            }
        }
        await expectFailure(.invalidSummary, "damaged") { try Summary(serialized: bytes + [0]) }
        let folder = try Folder()
        await expectFailure(.invalidSummary, "AudioFile") { try Summary(contentsOf: folder.wav) }
        withExtendedLifetime(folder) {}
    }

    /// These calls were released without `throws`, so they answer bad arguments with no data.
    @Test(arguments: [Int.min, -1, .max])
    func theReexportedCallsDoNotTrap(number: Int) throws {
        let summary = try swellSummary()
        #expect(summary.levels(count: number).count == 0)
        #expect(summary.levels(count: 4, in: number..<number).count == 0)
        #expect(summary.levels(count: 4).rms(channel: number).isEmpty)
        #expect(summary.levels(count: 4).peaks(channel: number).isEmpty)
        #expect(FrequencyBands(count: number) == nil)
        let spectrum = FFT.standard.spectrum(of: swell, sampleRate: 8000, channelCount: number)
        #expect(spectrum.peakFrequency() == nil)
        let meter = LoudnessMeter(
            sampleRate: number, channels: ChannelRole.usual(channelCount: number))
        meter.add(swell)
        #expect(meter.truePeak == nil)
    }

    @Test func aLoudnessMeterCompletesAPartialFrame() {
        let whole = LoudnessMeter(sampleRate: 8000, channels: [.main, .lowFrequency])
        let pieces = LoudnessMeter(sampleRate: 8000, channels: [.main, .lowFrequency])
        whole.add(swell)
        pieces.add(Array(swell[..<3]))
        pieces.add(Array(swell[3...]))
        #expect(whole.integratedLoudness != nil)
        #expect(pieces.integratedLoudness == whole.integratedLoudness)
    }
}
