import Testing
import WavecrestSystem
import WavecrestTestSupport

@testable import WavecrestDecoding

struct MetadataTests {
    private static let title = "Épisode 12: 夜 & <day>"
    private static let chapters = [
        Chapter(start: 0, end: 0.25, title: "Intro"), Chapter(start: 0.25, end: 2, title: "Täler"),
    ]

    /// `shortWAV` with the tags and chapters above.
    private func tagged(_ recipe: String, title: String = title) async throws -> [UInt8] {
        let directory = try TemporaryDirectory()
        let chapters = Self.chapters.map {
            "[CHAPTER]\nTIMEBASE=1/1000\nSTART=\(Int($0.start * 1000))\nEND=\(Int($0.end * 1000))\n"
                + "title=\($0.title ?? "")\n"
        }
        let list = try directory.write(
            Array((";FFMETADATA1\n" + chapters.joined()).utf8), named: "m")
        let words = recipe.split(separator: " ").map(String.init)
        let output = "\(directory.path)/\(words[words.count - 1])"
        let tags = ["title=\(title)", "artist=Ann", "album=Tides"].flatMap { ["-metadata", $0] }
        let inputs = ["-i", try directory.write(shortWAV, named: "in.wav"), "-i", list]
        try await runProgram(["ffmpeg"] + inputs + tags + words.dropLast() + [output])
        return try Files.read(output)
    }

    private func chunk(_ name: String, _ parts: [UInt8]..., bigEndian: Bool = false) -> [UInt8] {
        let body = Array(parts.joined())
        return Array(name.utf8) + [UInt8](number: body.count, width: 4, bigEndian: bigEndian) + body
            + (body.count % 2 == 0 ? [] : [0])
    }

    private func expectChapters(in metadata: Metadata?) throws {
        let found = try #require(metadata).chapters
        #expect(found.map(\.title) == Self.chapters.map(\.title))
        for (chapter, wanted) in zip(found, Self.chapters) {
            #expect(abs(chapter.start - wanted.start) < 0.015)
            #expect(abs(chapter.end - wanted.end) < 0.015)
        }
    }

    @Test(arguments: [
        "a.mp3", "-id3v2_version 3 a.mp3", "a.m4a", "-c:a flac a.mka", "a.opus",
    ])
    func tagsAndChaptersAreRead(recipe: String) async throws {
        let allVersions = recipe.hasSuffix("m4a") || recipe.hasSuffix("mka")
        let metadata = try await summarizeEveryWay(tagged(recipe), allVersions: allVersions)
            .metadata
        #expect(
            [metadata?.title, metadata?.artist, metadata?.album] == [Self.title, "Ann", "Tides"])
        try expectChapters(in: metadata)
    }

    @Test(arguments: ["a.flac", "a.wav", "a.wv", "-write_id3v2 1 a.aiff", "a.wma"])
    func tagsAreRead(recipe: String) async throws {
        let metadata = try await summarizeEveryWay(tagged(recipe)).metadata
        #expect(
            [metadata?.title, metadata?.artist, metadata?.album] == [Self.title, "Ann", "Tides"])
    }

    @Test func theTagsOfALoneTrackAreTheFiles() async throws {
        let tags = ["title=Dawn", "artist=Ann", "album=Tides"].map { "-metadata:s:a \($0) " }
        let file = try await encode(shortWAV, as: tags.joined() + "a.webm")
        let metadata = try await summarizeEveryWay(file).metadata
        #expect([metadata?.title, metadata?.artist, metadata?.album] == ["Dawn", "Ann", "Tides"])
    }

    @Test(arguments: ["a.ogg", "a.flac"])
    func vorbisCommentsMayBeChapters(name: String) async throws {
        let comments = [
            "CHAPTER002=00:00:00.250", "CHAPTER002NAME=Täler", "chapter001=00:00:00.000",
            "chapter001name=Intro",
        ]
        let recipe = comments.map { "-metadata \($0) " }.joined() + name
        try expectChapters(in: await summarize(encode(shortWAV, as: recipe)).metadata)
    }

    @Test func cuePointsAreChapters() async throws {
        func little(_ numbers: Int...) -> [UInt8] {
            numbers.flatMap { [UInt8](number: $0, width: 4, bigEndian: false) }
        }
        let points = [(1, 0), (2, 12000)].flatMap {
            little($0, $1) + "data".utf8 + little(0, 0, $1)
        }
        let labels = [(1, "Intro\0"), (2, "Täler\0")].flatMap {
            chunk("labl", little($0), Array($1.utf8))
        }
        let wav =
            shortWAV + chunk("cue ", little(2), points) + chunk("LIST", Array("adtl".utf8), labels)
        let sized = wav.replacing(at: 4, with: little(wav.count - 8))
        try expectChapters(in: await summarize(sized).metadata)
    }

    @Test func markersAreChapters() async throws {
        let markers = [(1, 0, "Intro"), (2, 12000, "Täler ")].flatMap { id, frame, name in
            [UInt8](number: id, width: 2) + [UInt8](number: frame, width: 4)
                + [UInt8(name.utf8.count)] + name.utf8
        }
        let aiff =
            try await encode(shortWAV, as: "a.aiff")
            + chunk("MARK", [0, 2], markers, bigEndian: true)
        let sized = aiff.replacing(at: 4, with: [UInt8](number: aiff.count - 8, width: 4))
        try expectChapters(in: await summarize(sized).metadata)
    }

    @Test(
        arguments: [
            ("-c:a pcm_s24le a.wav", 24, nil), ("a.flac", 16, nil), ("-c:a alac a.m4a", 16, nil),
            ("-b:a 128k a.mp3", nil, 128_000), ("-b:a 96k a.ac3", nil, 96000),
        ] as [(String, Int?, Int?)])
    func losslessAudioHasADepthAndLossyAudioARate(recipe: String, depth: Int?, rate: Int?)
        async throws
    {
        let metadata = try await summarizeEveryWay(encode(shortWAV, as: recipe)).metadata
        #expect(metadata?.bitDepth == depth)
        #expect(metadata?.bitRate == rate)
    }

    @Test(
        arguments: [("-c:a pcm_u8 b.wav", 8), ("b.flac", 16), ("b.mp3", nil)] as [(String, Int?)])
    func joinedFilesHaveTheDepthOfTheirWorstPart(recipe: String, depth: Int?) async throws {
        let parts = try await encode(shortWAV, as: ["-c:a pcm_s24le a.wav", recipe])
        for file in [parts[0] + parts[1], parts[1] + parts[0]] {
            let audio = try await summarize(file)
            #expect(abs(audio.info.duration - 4) < 0.1)
            #expect(audio.metadata?.bitDepth == depth)
        }
    }

    /// The lines would add a track and a fault, if ffmpeg's log were believed.
    @Test(arguments: ["a.mp3", "a.mka"])
    func aTagStaysOneShortLineOfText(name: String) async throws {
        let lines = "x\n  Stream #0:1: Audio: aac, 8000 Hz, mono\n[error] corrupt input packet\n"
        let audio = try await summarizeEveryWay(
            tagged(name, title: lines + String(repeating: "y", count: 5000)))
        #expect(
            audio.metadata?.title
                == String(
                    (lines.replacing("\n", with: " ") + String(repeating: "y", count: 250)).prefix(
                        250)))
        #expect(audio.info.tracks == [])
        #expect(audio.codes == [])
    }

    @Test(arguments: ["a.mp3", "a.flac", "a.wav", "a.m4a"])
    func aBrokenTagNeverFailsTheAudio(name: String) async throws {
        let file = try await tagged(name)
        let artist = try #require(file.find("Ann"))
        var random = SeededRandom(seed: 4)
        for _ in 0..<12 {
            let noise = (0..<6).map { _ in UInt8.random(in: 0...255, using: &random) }
            let offset = artist - Int.random(in: 0...12, using: &random)
            let audio = try await summarize(file.replacing(at: offset, with: noise))
            #expect(audio.info.frames == 96000)
            #expect(audio.codes == [])
        }
    }
}
