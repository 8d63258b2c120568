import Glibc
import Testing
import WavecrestSystem
import WavecrestTestSupport

@testable import WavecrestCommands

struct FolderCheckTests {
    let directory: TemporaryDirectory

    init() throws {
        directory = try TemporaryDirectory()
        for folder in ["music/live", "speech", "empty"] {
            try Files.createDirectory("\(directory.path)/assets/\(folder)")
        }
        for name in ["music/live/a.WAV", "speech/b.wav"] {
            try directory.write(wavFile(sine(seconds: 2)), named: "assets/\(name)")
        }
        for name in ["speech/._b.wav", "speech/b.txt", "empty/cover.png"] {
            try directory.write([1], named: "assets/\(name)")
        }
        try systemCall { symlink("..", "\(directory.path)/assets/speech/loop") }
    }

    private func run(_ words: String) async throws -> ProgramResult {
        try await runProgram(
            ["-C", directory.path, program] + words.split(separator: " ").map(String.init))
    }

    private func check(spec: String, _ flags: String = "") async throws -> ProgramResult {
        try directory.write(Array(spec.utf8), named: "audio.spec")
        return try await run("check assets --spec audio.spec \(flags)")
    }

    @Test(arguments: ["check", "analysis"]) func aFolderIsItsAudioFiles(command: String)
        async throws
    {
        let all = try await run("\(command) assets/")
        #expect(all.status == 0)
        #expect(
            ParsedJSON(all.output).list.map(\.file.string) == [
                "assets/music/live/a.WAV", "assets/speech/b.wav",
            ])
        #expect(try await ParsedJSON(run("\(command) assets/music").output).list.count == 1)
        let none = try await run("\(command) assets/empty")
        #expect(none.status == 3)
        #expect(none.errors.contains("no audio in 'assets/empty'"))
    }

    @Test(arguments: [
        ("max-true-peak = 0\n[music]\npreset = atsc-a85", "", -2),
        ("[music]\nmax-true-peak = 0\npreset = atsc-a85", "", 0),
        ("preset = atsc-a85\n[music]\nmax-true-peak = 0", "", 0),
        ("max-true-peak = 0", "--preset atsc-a85", -2),
    ])
    func aPresetOverridesOnlyWhatComesBeforeIt(spec: String, flags: String, limit: Double)
        async throws
    {
        let checks = try await ParsedJSON(check(spec: spec, flags).output).list[0].checks.list
        #expect(checks.first { $0.name.string == "maxTruePeak" }?.limit.number == limit)
    }

    @Test func laterLinesOverrideEarlierOnesAndFlagsOverrideAll() async throws {
        let spec =
            "\u{FEFF}max-duration = 1 # All.\r\n\r\n[music/**/*.wav]\r\nmaxDuration=3\r\n"
            + "[b.wav]\r\nchannel-count = 2\r\n"
        func limits(_ flags: String) async throws -> [[Double]] {
            try await ParsedJSON(check(spec: spec, flags).output).list.map {
                $0.checks.list.dropLast().compactMap(\.limit.number)
            }
        }
        #expect(try await limits("") == [[3], [1, 2]])
        #expect(try await limits("--max-duration 9") == [[9], [9, 2]])
    }

    @Test func aFileThatTheSpecMissesIsNamed() async throws {
        let result = try await check(spec: "[/assets/music]\nmax-duration = 3")
        #expect(result.errors.contains("assets/speech/b.wav matches no pattern"))
        #expect(!result.errors.contains("a.WAV"))
    }

    @Test func aMistypedSectionIsNamedThoughALimitCoversEveryFile() async throws {
        let spec = "max-duration = 9\n[music]\n[speach]\nmax-duration = 0.1"
        let result = try await check(spec: spec)
        #expect(result.errors.contains("line 3: This section matches none of the files"))
        #expect(result.errors.contains("assets/speech/b.wav"))
        #expect(!result.errors.contains("line 2"))
        #expect(try await check(spec: spec + "\n[speech]").errors == "")
    }

    @Test(arguments: [
        ("# Limits\n\nmax-loudnes = -3", "line 3: A spec has no option 'max-loudnes'"),
        ("[nothing]\r\nmax-loudness = 16", "line 2: max-loudness must be"),
        ("[music\npreset = acx", "line 1: A section begins"),
        ("preset: acx", "line 1: 'preset: acx' is neither"),
        ("[*.{wav,mp3}]", "line 1: A pattern has no braces"),
        ("max-rms = -1\nmaxRms = -2", "line 2: Line 1 already"),
        ("min-rms = -10\n[speech]\nmax-rms = -20", "line 3: max-rms (-20 dBFS) is below"),
        ("# Nothing", "sets no option"),
    ])
    func aFaultInASpecNamesItsLine(spec: String, words: String) async throws {
        let result = try await check(spec: spec)
        #expect(result.status == 2)
        #expect(result.errors.contains(words), "\(result.errors)")
    }

    @Test(arguments: [
        ("*.wav", "a/b/C.WAV", true), ("music", "x/music/y/a.wav", true),
        ("music", "musical/a.wav", false), ("/music", "x/music/a.wav", false),
        ("music/*.wav", "music/y/a.wav", false), ("music/**/a.wav", "./music/a.wav", true),
        ("take[0-9]?.wav", "take1b.wav", true),
    ])
    func patternsMatchPaths(pattern: String, path: String, matches: Bool) {
        #expect(PathPattern(pattern).matches(path) == matches)
    }

    @Test func onlyFailuresAreDrawnUnlessPassesAreAskedFor() async throws {
        func pictures() throws -> [String] {
            try Files.list(directory.path).filter { $0.hasSuffix(".png") }.sorted()
        }
        let spec = "[speech]\npreset = ebu-r128\n[music]"
        #expect(try await check(spec: spec, "-o a.md").status == 1)
        #expect(try pictures() == ["loudness-2-b-wav.png", "waveform-2-b-wav.png"])
        _ = try await check(spec: spec, "-o a.md --show-passes")
        #expect(try pictures().last == "waveform-2-b-wav.png")
        #expect(try pictures().contains("waveform-1-a-WAV.png"))

        let page = try await check(spec: spec, "--report html").text
        #expect(page.ranges(of: "src=\"data:image/png;base64,iVBOR").count == 2)
        #expect(try await run("check assets -o a.png").status == 2)
        #expect(try await run("check assets/speech/b.wav -o a.png").status == 0)
        #expect(try Files.read("\(directory.path)/a.png").dropFirst().starts(with: "PNG".utf8))
    }
}
