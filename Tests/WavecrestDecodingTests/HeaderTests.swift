import Glibc
import Testing
import WavecrestSystem
import WavecrestTestSupport

@testable import WavecrestDecoding

/// Headers that lie about the length, or do not know it.
struct HeaderTests {
    private static let sizeFields: [(name: String, mark: String, offset: Int, width: Int)] = [
        ("a.wav", "data", 4, 4), ("-rf64 always a.wav", "ds64", 16, 8), ("a.w64", "data", 16, 8),
        ("a.aiff", "SSND", 4, 4), ("a.caf", "data", 4, 8), ("a.au", ".snd", 8, 4),
    ]

    @Test(arguments: sizeFields)
    func pcmIsReadToItsRealEnd(recipe: String, mark: String, offset: Int, width: Int) async throws {
        let file = try await encode(shortWAV, as: recipe)
        let field = try #require(file.find(mark)) + offset
        let isBigEndian = !recipe.contains(".w")
        // Never written, a placeholder, and left over from early in the recording.
        for size in [0, -1, 20024] {
            let lie = [UInt8](number: size, width: width, bigEndian: isBigEndian)
            let audio = try await summarize(file.replacing(at: field, with: lie))
            #expect(audio.info.frames == 96000, "size \(size)")
            #expect(audio.codes == [], "size \(size)")
        }
    }

    @Test(arguments: [2_000_000_000, 1_000_000_000, 1 << 30, 0x7FFF_F000, 0x7FFF_FFFF])
    func aRoundPlaceholderIsNoCut(size: Int) async throws {
        let field = [UInt8](number: size, width: 4, bigEndian: false)
        let audio = try await summarize(shortWAV.replacing(at: 40, with: field))
        #expect(audio.info.frames == 96000)
        #expect(audio.codes == [])
    }

    @Test(arguments: [("a.wav", "data", false), ("a.aiff", "SSND", true)])
    func aChunkOfOddSizeMayLackItsPad(name: String, samples: String, isBigEndian: Bool) async throws
    {
        var file = try await encode(shortWAV, as: name)
        let odd =
            Array("note".utf8) + [UInt8](number: 3, width: 4, bigEndian: isBigEndian) + [1, 2, 3]
        file.insert(contentsOf: odd, at: try #require(file.find(samples)))
        #expect(try await summarize(file).summary.bytes == summarize(shortWAV).summary.bytes)
    }

    @Test(arguments: [74, 75])
    func gsmEndsWithItsLastBlock(blocks: Int) async throws {
        let wav = wavFile(sine(seconds: 1) + [Float](repeating: 0, count: blocks * 320 - 8000))
        let audio = try await summarize(encode(wav, as: "-c:a libgsm_ms a.wav"))
        #expect(audio.info.frames == blocks * 320)
        #expect(audio.peak(from: 2, to: 4) < 0.01)
    }

    @Test func flacMayStartAtAFrame() async throws {
        let file = try await encode(shortWAV, as: "-frame_size 4096 a.flac")
        let first = try #require(file.find("\u{FF}\u{F8}", from: 42))
        let whole = try await summarize(Array(file[first...]))
        #expect(try await whole.summary.bytes == summarize(file).summary.bytes)
        let joinedMidway = try await summarize(Array(file[(first + 100)...]))
        #expect(joinedMidway.info.frames == 96000 - 4096)
        #expect(joinedMidway.info.format == "flac")
    }

    /// Frames run from 24 bytes to 5760.
    @Test(arguments: [8000, 22050, 32000, 48000], [8, 77, 400, 640])
    func freeFormatMP3IsRead(sampleRate: Int, kilobits: Int) async throws {
        let wav = try await synthesize(
            click(at: 1.5, seconds: 2, sampleRate: sampleRate), as: "a.wav")
        let rate = "\(Double(sampleRate) / 1000)"
        let lame = ["lame", "--freeformat", "-b", "\(kilobits)", "--resample", rate, "-", "-"]
        let audio = try await summarize(runProgram(lame, input: wav).output)
        #expect(audio.info.sampleRate == sampleRate)
        #expect(audio.codes == [])
        // Written to a pipe, the file states no delay. That is 1105 frames, after up to one more.
        let lateness = (audio.loudestTime - 1.5) * Double(sampleRate)
        #expect((900...2500).contains(lateness) || kilobits == 8)
        #expect((2...2.3).contains(audio.info.duration))
    }

    @Test func chunksAfterTheSamplesAreNotSound() async throws {
        let list = [UInt8](latin1: "LIST\u{40}\0\0\0") + [UInt8](repeating: 0x7F, count: 64)
        let audio = try await summarize(shortWAV + list)
        #expect(audio.info.frames == 96000)
        #expect(audio.peak < 0.52)
    }

    @Test func aWAVPastFourGibibytesHasItsWholeLength() throws {
        let directory = try TemporaryDirectory()
        let file = try FileDescriptor.temporary(in: directory.path)
        try file.write(shortWAV)
        let size = shortWAV.count + 1 << 32
        #expect(lseek(file.raw, size - 2, SEEK_SET) == size - 2)
        try file.write([0, 0x40])

        let input = InputFile(file, size: size)
        let stream = try Survey.streams(in: FileScanner(input))[0]
        let decoder = try DecoderFactory(input: DecodeInput(file: input), ffmpeg: NoFFmpeg()).open(
            stream)
        let frames = 96000 + 1 << 31
        #expect(decoder.length.frames == frames)
        #expect(try decoder.seek(toward: frames - 1) == frames - 1)
        guard case .integers(let last) = try decoder.read() else {
            throw NeverHappened(what: "a block")
        }
        #expect(Array(last) == [0x4000])
    }

    @Test(arguments: [0, 1000])
    func flacIsReadToItsRealEnd(statedFrames: Int) async throws {
        let file = try await encode(shortWAV, as: "a.flac")
        let audio = try await summarize(
            file.replacing(at: 22, with: [UInt8](number: statedFrames, width: 4)))
        #expect(audio.info.frames == 96000)
        #expect(audio.codes == [])
    }

    @Test func variableRateMP3NeedsNoSummaryFrame() async throws {
        let samples = music(seconds: 0.5, sampleRate: 48000) + [Float](repeating: 0, count: 120_000)
        let wav = wavFile(samples, sampleRate: 48000)
        let audio = try await summarize(encode(wav, as: "-q:a 2 -write_xing 0 a.mp3"))
        #expect(abs(audio.info.duration - 3) < 0.07)
        #expect(audio.codes == [])
    }

    @Test func anMP3CutBetweenFramesIsReported() async throws {
        // At this rate every frame has 384 bytes.
        let file = try await encode(shortWAV, as: "-b:a 128k a.mp3")
        #expect(try await summarize(file.dropLast(384 * 20)).codes == [.truncated])
    }

    @Test func oggEndFlagsAreNotBelieved() async throws {
        let recipes = ["-page_duration 100000 a.opus", "-page_duration 100000 a.ogg"]
        for pages in try await encode(shortWAV, as: recipes).map(\.pages) {
            for (index, flags) in [(pages.count / 2, UInt8(4)), (pages.count - 1, 0)] {
                var changed = pages
                changed[index] = pages[index].page(with: [flags], at: 5)
                let audio = try await summarize(Array(changed.joined()))
                #expect(abs(audio.info.duration - 2) < 0.07)
                #expect(audio.codes == [])
            }
        }
    }

    @Test func opusThatWasRemuxedIsWhole() async throws {
        let webm = try await encode(shortWAV, as: "a.webm")
        let audio = try await summarize(encode(webm, as: "-c copy a.opus"))
        #expect(abs(audio.info.duration - 2) < 0.03)
        #expect(audio.codes == [])
    }
}
