import Testing
import WavecrestKit
import WavecrestTestSupport

struct AudioFileTests {
    let folder: Folder

    init() throws { folder = try Folder() }

    @Test(arguments: [nil, program])
    func aFileIsMeasured(confinedIn worker: String?) async throws {
        let audio = try AudioFile(folder.wav, decoder: AudioDecoder(confinedIn: worker))
        let analysis = try await audio.analysis()
        let silence = try #require(analysis.longestSilence)
        #expect(abs(silence.start - 1) < 0.001)
        #expect(abs(silence.end - 2) < 0.001)
        let ofSamples = try Analysis(samples: swell, channelCount: 2, sampleRate: 8000)
        #expect(abs(try #require(analysis.loudness) - #require(ofSamples.loudness)) < 1e-6)

        let info = try await audio.info()
        #expect(info.duration == 3)
        #expect(info.format == "wav")
        #expect(info.warnings.isEmpty)
        #expect(try await audio.analysis(range: 2...3).silences.isEmpty)
        #expect(abs(try #require(await audio.spectrum().peakFrequency()) - 500) < 1)
        #expect(try await audio.spectrum(at: 1.5).peakFrequency() == nil)

        let spectrogram = try await audio.spectrogram(columns: 6, bands: 4, scale: .linear)
        #expect(spectrogram.times == [0.25, 0.75, 1.25, 1.75, 2.25, 2.75])
        #expect(spectrogram.bands.edges.last == 4000)
        #expect(spectrogram.decibels[5][0] > spectrogram.decibels[5][3] + 20)
    }

    @Test(arguments: [nil, program])
    func tracksTagsAndChaptersAreRead(confinedIn worker: String?) async throws {
        let decoder = try AudioDecoder(confinedIn: worker)
        let tags =
            ";FFMETADATA1\ntitle=A title\n[CHAPTER]\nTIMEBASE=1/1\nSTART=1\nEND=2\ntitle=Pause\n"
        let path = folder.path("two.mka")
        let made = try await runProgram([
            "ffmpeg", "-i", folder.wav,
            "-i",
            folder.directory.write(wavFile(sine(amplitude: 0.125, seconds: 3)), named: "b.wav"),
            "-i", folder.directory.write(Array(tags.utf8), named: "tags.txt"),
            "-map", "0", "-map", "1", "-map_metadata", "2", "-c:a", "flac", path,
        ])
        try #require(made.status == 0, "\(made.errors)")
        let second = try AudioFile(path, tracks: [2], decoder: decoder)
        #expect(try await second.summary().levels(count: 1).peaks() == [0.125])
        #expect(try await second.info().tracks.map(\.channelCount) == [2, 1])
        #expect(
            try await AudioFile(path, tracks: [1, 2], decoder: decoder).summary().channelCount == 3)
        let metadata = try await second.metadata()
        #expect(metadata.title == "A title")
        #expect(metadata.chapters.map(\.title) == ["Pause"])
        #expect(metadata.chapters.map(\.start) == [1])
        await expectFailure(.noSuchTrack, "2 sound tracks") {
            try await AudioFile(path, tracks: [3], decoder: decoder).summary()
        }
    }

    @Test func aCutFileGivesAWarning() async throws {
        let audio = try AudioFile(bytes: Array(wavFile(sine()).prefix(1044)))
        #expect(try await audio.summary().frames == 500)
        #expect(try await audio.info().warnings.map(\.name) == ["truncated"])
    }

    @Test func badFilesAreRefused() async throws {
        await expectFailure(.fileAccess, "No such file") { try AudioFile(folder.path("missing")) }
        await expectFailure(.fileAccess, "regular") { try AudioFile(folder.directory.path) }
        await expectFailure(.invalidArgument, "NUL") { try AudioFile(folder.wav + "\0.txt") }
        await expectFailure(.noAudio, "empty") { try await AudioFile(bytes: []).summary() }
        await expectFailure(.unsupportedFormat, "text") {
            try await AudioFile(bytes: Array("These are words, and no audio.".utf8)).summary()
        }
        await expectFailure(.tooLong, "maxDuration") {
            let decoder = try AudioDecoder(confinedIn: nil, maxDuration: 1)
            return try await AudioFile(folder.wav, decoder: decoder).summary()
        }
    }

    @Test func badArgumentsAreRefused() async throws {
        let audio = try AudioFile(folder.wav)
        await expectFailure(.invalidArgument, "tracks") { try AudioFile(folder.wav, tracks: [0]) }
        await expectFailure(.invalidArgument, "ends at 3 s") {
            try await audio.analysis(range: 4...5)
        }
        await expectFailure(.invalidArgument, "ends at 3 s") { try await audio.spectrum(at: 1e9) }
        await expectFailure(.invalidArgument, "ends at 3 s") {
            try await audio.spectrogram(range: 4...5)
        }
        await expectFailure(.invalidArgument, "time") { try await audio.spectrum(at: .nan) }
        await expectFailure(.invalidArgument, "silenceDuration") {
            try await audio.analysis(settings: AnalysisSettings(silenceDuration: .nan))
        }
        await expectFailure(.invalidArgument, "whole frames") {
            try Analysis(samples: [0], channelCount: 2, sampleRate: 8000)
        }
        await expectFailure(.invalidArgument, "maxDuration") {
            try AudioDecoder(confinedIn: nil, maxDuration: .nan)
        }
        await expectFailure(.fileAccess, "No such file") {
            try AudioDecoder(confinedIn: folder.path("missing"))
        }
        for count in [Int.min, 0, .max] {
            await expectFailure(.invalidArgument, "columns") {
                try await audio.spectrogram(columns: count)
            }
            await expectFailure(.invalidArgument, "bands") {
                try await audio.spectrogram(bands: count)
            }
            await expectFailure(.invalidArgument, "width") {
                try await audio.spectrogramPNG(width: count)
            }
        }
    }

    @Test func aWorkerThatCannotStartIsTheSystemsFault() async throws {
        let decoder = try AudioDecoder(confinedIn: folder.wav)
        await expectFailure(.decoderUnavailable, "start") {
            try await AudioFile(folder.wav, decoder: decoder).summary()
        }
    }

    @Test func aCancelledTaskDecodesNothing() async throws {
        let audio = try AudioFile(folder.wav)
        await Task {
            withUnsafeCurrentTask { $0?.cancel() }
            await expectFailure(.cancelled, "cancelled") { try await audio.summary() }
        }.value
    }
}
