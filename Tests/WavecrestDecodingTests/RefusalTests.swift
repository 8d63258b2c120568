import Testing
import WavecrestSystem
import WavecrestTestSupport

@testable import WavecrestDecoding

struct RefusalTests {
    @Test(arguments: [
        ("<!DOCTYPE html><html><body>404</body></html>", "HTML"), ("{\"error\": 1}", "JSON"),
        ("\u{89}PNG\r\n\u{1A}\n\0\0", "PNG image"), ("ÿØÿà\0\u{10}JFIF", "JPEG image"),
        ("PK\u{3}\u{4}\u{14}\0", "ZIP archive"), ("\u{1F}\u{8B}\u{8}\0", "gzip archive"),
        ("#EXTM3U\nfile:///etc/passwd\n", "playlist"),
        ("ffconcat version 1.0\nfile a\n", "playlist"),
        ("version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
        ("UklGRiQAAABXQVZFZm10IBAAAAABAAEAQB8AAIA+AAACABAA", "base64"), ("song.mp3", "with the @"),
        ("MThd\0\0\0\u{6}", "MIDI"),
        ("Show notes\nfor today\n", "text, not audio. Send an audio file"),
    ])
    func whatIsNotAudioIsNamed(body: String, name: String) async throws {
        let error = try await refusal(of: [UInt8](latin1: body))
        #expect(error.kind == .unsupportedFormat)
        #expect(error.message.contains(name))
    }

    @Test func aCutInsideTheTagsIsNamed() async throws {
        let error = try await refusal(of: [UInt8](latin1: "ID3\u{3}\0\0\0\0\u{7}\0APIC"))
        #expect(error.kind == .noAudio && error.message.contains("cut short inside its tags"))
    }

    @Test(arguments: 0..<8)
    func noiseIsNotAudio(seed: Int) async throws {
        var random = SeededRandom(seed: seed)
        let noise = (0..<20000).map { _ in random.next() }.withUnsafeBytes(Array.init)
        #expect(try await refusal(of: noise).kind == .unsupportedFormat)
    }

    @Test func anArchiveOfAudioIsAnArchive() async throws {
        let error = try await refusal(of: [UInt8](latin1: "PK\u{3}\u{4}\u{14}\0") + shortWAV)
        #expect(error.message.contains("ZIP"))
    }

    @Test func filesWithNoSamples() async throws {
        #expect(try await refusal(of: []).kind == .emptyBody)
        let recipes = ["a.wav", "a.aiff", "a.caf", "a.au", "a.flac", "a.mp3", "a.opus", "a.ogg"]
        for (recipe, file) in zip(recipes, try await encode(wavFile([]), as: recipes)) {
            #expect(try await refusal(of: file).kind == .noAudio, "\(recipe)")
        }
    }

    @Test func videos() async throws {
        let picture = "-filter_complex color=s=16x16:d=2 -c:v mpeg4"
        let silent = try await encode(shortWAV, as: "\(picture) -an a.mp4")
        #expect(try await refusal(of: silent) == .noSoundTrack(isVideo: true))
        let info = try await summarize(encode(shortWAV, as: "\(picture) a.mp4")).info
        #expect(info.mediaType == "video/mp4")
        #expect(abs(info.duration - 2) < 0.03)
    }

    @Test func anUnfinishedRecordingIsExplained() async throws {
        let file = try await encode(shortWAV, as: "a.m4a")
        #expect(try await refusal(of: Array(file.prefix(file.count / 2))) == .unfinishedRecording)
    }

    @Test func withoutFFmpegOnlyItsFormatsFail() async throws {
        let pool = WorkerPool(
            executable: workerProgram, workers: 1, queue: 1, ffmpeg: nil, usesFFmpegLibraries: false
        )
        let files = try await encode(shortWAV, as: ["a.m4a", "a.webm", "a.mp3"])
        for (file, name) in zip(files, ["M4A", "WebM"]) {
            let error = try await refusal(of: file, in: pool)
            #expect(error.message.contains(name))
            #expect(error.message.contains("Install ffmpeg"))
        }
        #expect(try await summarize(files[2], in: pool).info.frames == 96000)
    }

    @Test func limitsHoldInEveryDecoder() async throws {
        let limits = DecodeLimits(maxDuration: 1.5, maxChannels: 1)
        let pool = WorkerPool(executable: workerProgram, workers: 1, queue: 1, limits: limits)
        let recipes = ["a.wav", "a.flac", "a.mp3", "a.m4a", "-live 1 a.webm"]
        let (narrow, wide) = (wavFile([0.5]), wavFile(sine(channelCount: 2), channelCount: 2))
        for file in try await encode(shortWAV, as: recipes) + [wavFile(sine()) + wavFile(sine())] {
            let error = try await refusal(of: file, in: pool)
            #expect(error.kind == .tooLong)
            #expect(error.message.contains("limit of 1.5 seconds"))
        }
        for file in try await encode(wide, as: recipes) + [narrow + wide] {
            #expect(try await refusal(of: file, in: pool).message.contains("has 2 channels"))
        }
        #expect(try await summarize(wavFile(sine(seconds: 1.5)), in: pool).info.duration == 1.5)
    }

    @Test func aStatedLengthIsRefusedBeforeAnyDecoding() throws {
        let slow = wavFile([Float](repeating: 0, count: 48 * 3600 + 1), sampleRate: 1)
        let error = #expect(throws: DecodeError.self) {
            try source(slow).read { _ -> [SinkRange<Recorder>] in
                Issue.record("Decoding began")
                return []
            }
        }
        #expect(error?.kind == .tooLong)
    }

    @Test(arguments: [
        "a.wav", "a.aiff", "a.caf", "a.flac", "a.mp3", "a.ogg", "a.opus", "a.m4a", "a.webm",
    ])
    func mangledFilesNeverCrashAWorker(recipe: String) async throws {
        let pool = WorkerPool(executable: workerProgram, workers: 1, queue: 1, ffmpeg: nil)
        let whole = try await encode(shortWAV, as: "-t 0.3 \(recipe)")
        var random = SeededRandom(seed: 3)
        for round in 0..<60 {
            var file = Array(whole.prefix(round < 20 ? round * 5 + 1 : whole.count))
            for _ in 0..<round % 4 {
                let index = Int.random(in: 0..<min(file.count, 120), using: &random)
                file[index] = [0, 0xFF, 0x80, 1].randomElement(using: &random) ?? 0
            }
            _ = try? await summarize(file, in: pool)
        }
        #expect(pool.load.crashes == 0)
    }
}
