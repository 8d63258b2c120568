import Glibc
import Testing
import WavecrestSystem
import WavecrestTestSupport

@testable import WavecrestDecoding

/// FFmpeg as its libraries, and as old and new versions of its program.
struct FFmpegTests {
    @Test(.enabled(if: getenv("CI") != nil))
    func ciHasAnOldAndACurrentVersion() async throws {
        var majors: [Int] = []
        for path in otherFFmpegs.keys {
            let banner = try await runProgram([path, "-version"]).text
            majors += banner.compactMap(\.wholeNumberValue).prefix(1)
        }
        #expect(majors.sorted() == [4, 7, 9])
    }

    @Test(arguments: [
        "a.m4a", "-c:a alac a.m4a", "a.aac", "a.webm", "-live 1 -c:a libvorbis a.webm",
        "-c:a flac a.mka", "a.ts", "a.ac3", "-c:a aac a.flv", "a.wv", "a.oga",
    ])
    func everyVersionGivesTheSameAudio(recipe: String) async throws {
        let audio = try await summarizeEveryWay(encode(shortWAV, as: recipe), allVersions: true)
        #expect(abs(audio.info.duration - 2) < 0.07)
        #expect(audio.codes == [])
    }

    @Test func everyVersionSeesDamage() async throws {
        let whole = try await encode(shortWAV, as: "a.m4a")
        var random = SeededRandom(seed: 2)
        let noise = (0..<700).map { _ in UInt8.random(in: 0...255, using: &random) }
        let damaged = whole.replacing(at: whole.count / 2, with: noise)
        for pool in [sharedPool, programPool] + otherFFmpegs.values {
            #expect(try await summarize(damaged, in: pool).codes == [.decodeErrors])
        }
    }

    @Test func theLibrariesNeedNoProgramAndTheirWorkerRetires() async throws {
        let pool = WorkerPool(
            executable: workerProgram, workers: 1, queue: 1, ffmpeg: nil,
            idleTime: .milliseconds(50))
        let audio = try await summarize(encode(shortWAV, as: "a.m4a"), in: pool)
        #expect(audio.info.frames == 96000)
        try await waitUntil { pool.processes.count == 1 }
        let memory = processFile(pool.processes[0], "maps")
        #expect(memory.contains("libsndfile"))
        #expect(!memory.contains("libavcodec"))
    }

    /// A program that fails, one that does nothing, and one that cannot be run.
    @Test(arguments: ["/usr/bin/false", "/usr/bin/true", "/etc/passwd"])
    func aProgramThatDoesNotWorkIsTheSystemsFault(path: String) async throws {
        let pool = WorkerPool(
            executable: workerProgram, workers: 1, queue: 1, ffmpeg: path,
            usesFFmpegLibraries: false)
        let error = try await refusal(of: encode(shortWAV, as: "a.m4a"), in: pool)
        #expect(error.kind == .decoderUnavailable)
        #expect(error.message.contains("a fault of the system, not of the file"))
    }

    @Test func aDamagedFileIsNotTheSystemsFault() async throws {
        let unfinished = Array(try await encode(shortWAV, as: "a.m4a").prefix(5000))
        for pool in [sharedPool, programPool] + otherFFmpegs.values {
            #expect(try await refusal(of: unfinished, in: pool) == .unfinishedRecording)
        }
    }
}
