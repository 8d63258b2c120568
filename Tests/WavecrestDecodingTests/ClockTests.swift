import Testing
import WavecrestSystem
import WavecrestTestSupport

@testable import WavecrestDecoding

/// A sound must be drawn at the time at which a player shows it, in every container.
struct ClockTests {
    private static let picture = "color=s=32x32:r=5:d=8"

    private func expect(
        _ audio: SummarizedAudio, lasts duration: Double, clicksAt time: Double,
        sourceLocation: SourceLocation = #_sourceLocation
    ) {
        #expect(abs(audio.info.duration - duration) < 0.06, sourceLocation: sourceLocation)
        #expect(abs(audio.loudestTime - time) < 0.015, sourceLocation: sourceLocation)
        #expect(audio.codes == [], sourceLocation: sourceLocation)
    }

    @Test(arguments: [
        ("a.webm", 960), ("-c:a libvorbis a.webm", 1024), ("-c:a flac -frame_size 960 a.mka", 960),
        ("a.m4a", 1024), ("-page_duration 20000 a.opus", 960), ("-page_duration 20000 a.ogg", 1024),
        ("-pes_payload_size 0 a.ts", 1152), ("-c:a pcm_s16le a.mka", 1024),
    ])
    func missingPacketsAreSilence(recipe: String, packetFrames: Int) async throws {
        let drop = "-bsf:a noise=drop=between(n*\(packetFrames)/48000\\,2\\,5)"
        let file = try await synthesize(click(at: 6, seconds: 8), as: "\(drop) \(recipe)")
        let audio = try await summarizeEveryWay(file, allVersions: recipe == "a.webm")
        expect(audio, lasts: 8, clicksAt: 6)
        #expect(audio.peak(from: 2.1, to: 4.9) == 0)
        #expect(audio.peak(from: 1.8, to: 1.9) > 0.04)
    }

    @Test(arguments: ["a.opus", "a.ogg"])
    func missingOggPagesAreSilence(name: String) async throws {
        let whole = try await synthesize(
            click(at: 6, seconds: 8), as: "-page_duration 200000 \(name)")
        var pages = whole.pages
        pages.removeSubrange(pages.count / 4..<pages.count / 2)
        let audio = try await summarize(Array(pages.joined()))
        expect(audio, lasts: 8, clicksAt: 6)
        #expect(audio.peak(from: 2.5, to: 3.2) == 0)
    }

    @Test(arguments: ["-c:a libopus a.mkv", "-c:a pcm_s16le a.mkv", "-c:a pcm_s16le a.mov", "a.ts"])
    func soundThatStartsAfterThePictureHasSilenceBeforeIt(recipe: String) async throws {
        let late = click(at: 2, seconds: 5) + ",asetpts=PTS+3/TB"
        let file = try await synthesize(Self.picture, late, as: "-copyts -c:v mpeg2video \(recipe)")
        let audio = try await summarizeEveryWay(file, allVersions: recipe.hasSuffix("le a.mkv"))
        expect(audio, lasts: 8, clicksAt: 5)
        #expect(audio.peak(from: 0, to: 2.9) == 0)
    }

    @Test(arguments: ["libx264 a.mkv", "libx265 a.mkv", "libx264 a.mov"], [0.5, 6])
    func picturesThatAreReorderedStillSetTheStart(recipe: String, delay: Double) async throws {
        let late = click(at: 1, seconds: 2) + ",asetpts=PTS+\(delay)/TB"
        let file = try await synthesize(
            "testsrc2=s=64x64:r=10:d=7", late, as: "-copyts -c:a pcm_s16le -c:v \(recipe)")
        let audio = try await summarizeEveryWay(file)
        expect(audio, lasts: delay + 2, clicksAt: delay + 1)
        #expect(audio.info.startTime == 0)
    }

    @Test(arguments: [
        "-mpegts_start_pid 300", "-c:a aac",
        "-mpegts_start_pid 300 -mpegts_pmt_start_pid 99 -mpegts_service_id 7",
    ])
    func joinedBroadcastsWithOtherTracksAreAllRead(change: String) async throws {
        let first = try await synthesize(click(at: 9, seconds: 2), as: "a.ts")
        let second = try await synthesize(click(at: 1, seconds: 2), as: "\(change) b.ts")
        let audio = try await summarizeEveryWay(first + second + first)
        #expect(abs(audio.info.duration - 6) < 0.15)
        #expect(abs(audio.loudestTime - 3) < 0.1)
        #expect(audio.info.tracks.isEmpty)
        #expect(audio.codes == [])
    }

    @Test func aBroadcastOfTwoProgramsIsOneStream() async throws {
        let file = try await synthesize(
            click(at: 1, seconds: 2), click(at: 9, seconds: 2),
            as: "-map 0 -map 1 -program st=0 -program st=1 a.ts")
        let scanner = FileScanner(try InputFile(.inMemory(file), size: file.count))
        #expect(try Survey.streams(in: scanner).count == 1)
    }

    @Test(arguments: ["a.webm", "-c:a flac a.mka", "-c:a alac a.m4a", "a.opus", "a.ogg"])
    func aFileThatStartsLateStatesItsOffset(recipe: String) async throws {
        let file = try await synthesize(
            click(at: 1, seconds: 2), as: "-output_ts_offset 5 \(recipe)")
        let audio = try await summarizeEveryWay(file)
        expect(audio, lasts: 2, clicksAt: 1)
        #expect(abs(audio.info.startTime - 5) < 0.015)
    }

    @Test(arguments: [
        "a.m4a", "-movflags frag_keyframe+delay_moov -frag_duration 500000 a.mp4", "a.webm",
        "a.opus", "a.mp3",
    ])
    func aStatedDelayIsRemoved(recipe: String) async throws {
        let file = try await synthesize(click(at: 3, seconds: 4), as: recipe)
        let audio = try await summarizeEveryWay(file)
        expect(audio, lasts: 4, clicksAt: 3)
        #expect(audio.info.startTime == 0)
    }

    @Test(arguments: ["a.opus", "a.ogg", "a.m4a", "a.webm", "a.flac"])
    func aFileWhoseStartWasCutKeepsItsEnd(name: String) async throws {
        let directory = try TemporaryDirectory()
        let whole = try await synthesize(click(at: 3.98, seconds: 4), as: name)
        let cut = "\(directory.path)/cut-\(name)"
        let input = try directory.write(whole, named: name)
        try await runProgram(["ffmpeg", "-ss", "1.7", "-i", input, "-c", "copy", cut])
        let audio = try await summarizeEveryWay(Files.read(cut))
        #expect(audio.info.duration < 3.1)
        #expect(audio.peak > 0.6)
        #expect(abs(audio.info.duration - audio.loudestTime - 0.02) < 0.03)
        #expect(audio.codes == [])
    }

    @Test func anAbsurdJumpIsClosedUpWithAWarning() async throws {
        let jumping = click(at: 3, seconds: 4) + ",asetpts='PTS+gte(T,2)*9000/TB'"
        let audio = try await summarizeEveryWay(synthesize(jumping, as: "-c:a pcm_s16le a.mka"))
        #expect(audio.info.frames == 4 * 48000)
        #expect(abs(audio.loudestTime - 3) < 0.015)
        #expect(audio.codes == [.timestampsJump])
    }
}
