import Testing
import WavecrestSystem
import WavecrestTestSupport

struct ViewCommandTests {
    let directory: TemporaryDirectory
    let audio = wavFile(sine(seconds: 2))
    let file: String

    init() throws {
        directory = try TemporaryDirectory()
        file = try directory.write(audio, named: "a tone.wav")
    }

    @Test func commandsGiveWhatTheServerGivesAndReadItsURLs() async throws {
        let server = try await ServerProcess()
        for view in [
            "peaks.dat", "waveform.png", "waveform.svg", "spectrum.png", "spectrum.svg",
            "spectrogram.png",
        ] {
            let output = "\(directory.path)/\(view)"
            #expect(
                try await wavecrest(
                    String(view.prefix { $0 != "." }), file, "--end", "1.5", "-o", output
                ).status == 0)
            #expect(
                try await Files.read(output)
                    == server.send("POST", "/v1/\(view)?end=1.5", body: audio).body, "\(view)")
        }
        let served = try await server.send("POST", "/v1/peaks?perSecond=5", body: audio).json
        let url = "http://127.0.0.1:\(server.port)\(served.links.source.string ?? "")"
        let printed = ParsedJSON(
            try await wavecrest("peaks", url, "--per-second=5", environment: ["no_proxy": "*"])
                .output)
        #expect(printed.keys == served.keys.subtracting(["id", "links"]))
        #expect(printed.peaks.numbers == served.peaks.numbers)
    }

    @Test func aPipeIsReadAndShowsNoProgress() async throws {
        let result = try await runProgram(
            ["sh", "-c", "cat | \"$0\" peaks - --count 3 --no-normalize", program], input: audio)
        #expect(
            ParsedJSON(result.output).amplitudes.numbers.map { ($0 * 100).rounded() } == [
                35, 35, 35,
            ])
        #expect(result.errors == "")
    }

    /// A forked worker's threads used to hang at their first shared lock, in one run of twenty.
    @Test func aFileOfSeveralSegmentsIsReadEveryTime() async throws {
        let long = try directory.write(wavFile(sine(seconds: 140)), named: "long.wav")
        let loop = "for i in $(seq 40); do \"$0\" peaks \"$1\" --count 1 || exit; done"
        #expect(try await runProgram(["sh", "-c", loop, program, long]).status == 0)
    }

    @Test func withNoUsableHomeTheServerHasATemporaryStore() async throws {
        let script = """
            "$0" serve --port 0 2>"$TMPDIR/log" &
            for i in $(seq 600); do grep -qs WAVECREST_STORE_DIR "$TMPDIR/log" && break; sleep 0.05; done
            ls "$TMPDIR"; kill $!; wait $!
            """
        let variables = ["HOME": file, "XDG_DATA_HOME": "", "TMPDIR": directory.path]
        let result = try await runProgram(["sh", "-c", script, program], environment: variables)
        #expect(result.status == 0 && result.text.contains("wavecrest."))
        #expect(try Files.list(directory.path).sorted() == ["a tone.wav", "log"])
    }

    @Test func aPlainPictureLoadsNoLibraryForTextOrTLS() async throws {
        func libraries(_ flags: String...) async throws -> Set<String> {
            let log = try await runProgram(
                [program, "waveform", file, "-o", "\(directory.path)/a.png"] + flags,
                environment: ["LD_DEBUG": "files"]
            ).errors
            return Set(["libpng", "libpango", "libcurl", "libcrypto"].filter(log.contains))
        }
        #expect(try await libraries() == ["libpng"])
        #expect(try await libraries("--marker", "1,,Label") == ["libpng", "libpango"])
    }

    /// A worker that starts after its runtime's threads dies only now and then.
    @Test func workersAlwaysStart() async throws {
        let script = "for _ in $(seq 60); do \"$0\" peaks \"$1\" --count 1 || exit; done"
        #expect(try await runProgram(["sh", "-c", script, program, file]).errors == "")
    }

    @Test func aClosedInputIsEmpty() async throws {
        let result = try await runProgram([
            "timeout", "120", "sh", "-c", "exec \"$0\" peaks - <&-", program,
        ])
        #expect(result.status == 3)
        #expect(result.errors.contains("empty"))
    }

    @Test func precomputedDataIsDrawn() async throws {
        let data = "\(directory.path)/a.dat"
        try await wavecrest("peaks", file, "-o", data)
        #expect(try await wavecrest("waveform", data, "--axis").text.contains("<svg"))
    }

    @Test func wrongUsageAndUnreadableInputAreToldApartAndLoseNothing() async throws {
        let kept = try directory.write([1], named: "kept.png")
        let page = try directory.write(Array("<html><body>".utf8), named: "b.mp3")
        let cases: [([String], Int32, String)] = [
            (["wavefrom"], 2, "nearest is waveform"), (["waveform"], 2, "Give a file"),
            (["waveform", file, "-h", "9"], 2, "Only -o is short"),
            (["check", "-o", page, file], 2, ".xml"),
            (["check", file, "--max-loudness", "16"], 2, "-200 to 0"),
            (["token", "demo", "--expires", "1893456000"], 2, "a duration"),
            (["waveform", file, "--widht", "3"], 2, "nearest is --width"),
            (["peaks", file, "--bit-depth", "8"], 2, "'--bit-depth'. wavecrest peaks --help"),
            (["-i", file], 2, "no command '-i'. --help lists"),
            (["peaks", file, "--start", "2500ms"], 2, "--start is 2.5 s"),
            (["waveform", file, "--width"], 2, "needs a value"),
            (["waveform", file, "--bar-width", "x"], 2, "--bar-width must be"),
            (["waveform", file, "-o", "a.jpg"], 2, ".svg or .png"),
            (["waveform", file, "-o", "\(file)/a.png"], 2, "no folder"),
            (["waveform", kept, "-o", kept], 2, "overwritten"),
            (["peaks", file, "--start", "9"], 2, "ends at 2 s"),
            (
                ["peaks", file, "--floor", "-40"], 2,
                "--floor has no effect on a linear scale. Add --scale=db"
            ),
            (
                ["peaks", file, "--per-second", "2", "--bins", "4"], 2,
                "with format=native, --per-second."
            ),
            (["peaks", file, "--count", "barWidth"], 2, "not 'barWidth'"),
            (["peaks", file, "--track", "0"], 2, "--track must be"),
            (["analysis", "-", "-"], 2, "only once"),
            (["check", file, "--min-duration", "2", "--max-duration", "1"], 2, "duration"),
            (["waveform", page, "-o", kept], 3, "HTML"),
            (["peaks", "missing.wav"], 3, "missing.wav"),
            (["peaks", directory.path], 3, "folder"),
            (["peaks", "file://\(file)"], 3, "http"),
        ]
        for (arguments, status, words) in cases {
            let result = try await runProgram([program] + arguments)
            #expect(result.status == status, "\(arguments): \(result.errors)")
            #expect(result.errors.contains(words), "\(arguments): \(result.errors)")
            #expect(result.output == [], "\(arguments): \(result.errors)")
        }
        #expect(try Files.read(kept) == [1])
        #expect(try Files.read(file) == audio)
    }

    @Test func manyFilesAreAllTriedAndTheHighestStatusWins() async throws {
        let short = try directory.write(wavFile(sine(seconds: 1)), named: "short.wav")
        #expect(try await wavecrest("check", file, "--min-duration", "1.5").status == 0)
        #expect(try await wavecrest("check", file, short, "--min-duration", "1.5").status == 1)
        let checked = try await wavecrest(
            "check", "missing.wav", short, file, "--min-duration", "1.5")
        #expect(checked.status == 3)
        #expect(ParsedJSON(checked.output).list.map(\.passed.bool) == [false, false, true])
        let listed = ParsedJSON(try await wavecrest("analysis", short, "missing.wav", file).output)
            .list
        #expect(listed.map(\.file.string) == [short, "missing.wav", file])
        #expect(listed.map(\.duration.number) == [1, nil, 2])
    }

    @Test func aMarkdownReportHasItsPicturesBesideIt() async throws {
        try await wavecrest("check", file, "--show-passes", "-o", "\(directory.path)/summary.md")
        #expect(
            String(decoding: try Files.read("\(directory.path)/summary.md"), as: UTF8.self)
                .contains("waveform-1-a-tone-wav.png"))
        #expect(
            try Files.read("\(directory.path)/waveform-1-a-tone-wav.png").dropFirst().starts(
                with: "PNG".utf8))
    }

    @Test func aTrackCanBeChosen() async throws {
        let tracks = try directory.write(await threeTrackFile(), named: "tracks.mka")
        let chosen = ParsedJSON(
            try await wavecrest("peaks", tracks, "--count=1", "--track=3").output)
        #expect(chosen.peaks.numbers == [0.5])
        #expect(chosen.track.numbers == [3])
        let report = try await wavecrest("check", tracks, "--track", "1", "--report", "table")
        #expect(report.text.contains("Checked track 1 of 3."))
        let refused = try await wavecrest("waveform", tracks, "--track", "4")
        #expect(refused.status == 2)
        #expect(refused.errors.contains("3 sound tracks"))
    }

    @Test(arguments: ["true", "false"])
    func infoGivesWhatADescriptionGives(usesLibraries: String) async throws {
        let audio = try await threeTrackFile()
        let settings = ["WAVECREST_FFMPEG_LIBRARIES": usesLibraries]
        let server = try await ServerProcess(environment: settings)
        let described = try await server.send("POST", "/v1/audio", body: audio).json
        let info = ParsedJSON(
            try await wavecrest("info", "-", input: audio, environment: settings).output)
        #expect(
            info.keys == described.keys.subtracting(["id", "links", "bytes", "stored", "pinned"]))
        #expect(info.tags.title.string == awkwardTitle)
        #expect(info.chapters.list.map(\.title.string) == ["Intro", "Talk"])
        #expect(info.frames.number == described.frames.number)
    }

    @Test func infoListsManyFiles() async throws {
        let listed = ParsedJSON(try await wavecrest("info", file, "missing.wav").output).list
        #expect(listed.map(\.bitDepth.number) == [16, nil])
        #expect(listed.map(\.file.string) == [file, "missing.wav"])
    }

    @Test func aTerminalGetsATable() async throws {
        let result = try await runProgram([
            "script", "-qec", "'\(program)' check '\(file)' --min-duration 3", "/dev/null",
        ])
        #expect(result.status == 1)
        #expect(result.text.contains("1 file: 1 failed."))
        #expect(!result.text.contains("{"))
    }

    @Test func theLimitsOfTheEnvironmentHold() async throws {
        let result = try await wavecrest(
            "peaks", file, environment: ["WAVECREST_MAX_DECODE_DURATION": "1s"])
        #expect(result.status == 3)
        #expect(result.errors.contains("MAX_DECODE_DURATION"))
    }

    @Test func helpAndVersion() async throws {
        #expect(
            try await wavecrest("--version").text.wholeMatch(of: /wavecrest \d+\.\d+\.\d+\n/) != nil
        )
        #expect(try await wavecrest("--help").text.contains("spectrogram"))
        #expect(try await wavecrest("waveform", "--help").text.contains("--unplayed-color"))
    }
}
