import Foundation
import Testing
import WavecrestDecoding
import WavecrestOptions
import WavecrestReports
import WavecrestSystem
import WavecrestTestSupport
import WavecrestViews

private let workers = WorkerPool(
    executable: builtProgram("WavecrestTestWorker"), workers: 2, queue: 100)

private func audio(_ bytes: [UInt8], tracks: TrackSelection = .default) throws -> FileAudio {
    FileAudio(try .inMemory(bytes), tracks: tracks, workers: workers)
}

private func check(
    _ audio: FileAudio,
    limits: [Options.Pair] = [("maxSilence", "0.5"), ("maxClippedSamples", "0")]
) async throws -> AudioReply<Check> {
    let view = CheckView()
    let compute = try view.prepare(Options(limits, table: view.options, owner: view.name))
    return try await compute(FileInputs([.audio: audio]))
}

extension CheckReport {
    fileprivate func text(of files: [CheckedFile], showsPasses: Bool = false) -> String {
        text(of: Results(of: .check, files, showsPasses: showsPasses))
    }
}

struct CheckReportTests {
    static let awkwardName = "a<b>&\"c\", 100%: `d`|e\n::error::\u{1B}[31m.wav"

    let files: [CheckedFile]

    init() async throws {
        var failed = CheckedFile(
            file: Self.awkwardName,
            result: try await check(audio(faultyAudio)))
        failed.pictures = [CheckedFile.Picture("Waveform", png: [1, 2, 3])]
        failed.pictures[0].path = "waves/a (1).png"
        files = [
            CheckedFile(
                file: "good.wav",
                result: try await check(audio(wavFile(sine())))),
            failed, CheckedFile(file: "page.mp3", unreadable: "The file is an <html> page."),
        ]
    }

    func lines(_ report: CheckReport) -> [String] {
        report.text(of: files).components(separatedBy: "\n")
    }

    @Test func theTableShowsPassesOnRequest() {
        #expect(CheckReport.table.text(of: [files[0]]) == "1 file: 1 passed.\n")
        #expect(
            CheckReport.table.text(of: [files[0]], showsPasses: true) == """
                1 file: 1 passed.

                good.wav: passed
                  Check            Limit              Actual     Verdict
                  Clipping         at most 0 samples  0 samples  pass
                  Longest silence  at most 0.5 s      0 s        pass
                  Warnings         none               none       pass

                """)
        let colored = CheckReport.table.text(of: Results(of: .check, files), colored: true)
        #expect(colored.contains("\u{1B}[31mfailed\u{1B}[0m"))
    }

    @Test(arguments: [CheckReport.table, .markdown, .github])
    func sevenFailuresIn300FitIn100Lines(report: CheckReport) async throws {
        let result = try await check(audio(faultyAudio), limits: [("preset", "acx")])
        var failed = CheckedFile(file: "bad.wav", result: result)
        failed.pictures = files[1].pictures
        let all = Array(repeating: files[0], count: 293) + Array(repeating: failed, count: 7)
        let lines = report.text(of: all).components(separatedBy: "\n")
        #expect(lines.count <= 100)
        #expect(lines[0].hasSuffix("300 files: 293 passed, 7 failed."))
        #expect(!lines.contains { $0.contains("good.wav") })
        #expect(lines.count { $0.contains("Resample it to 44100 Hz.") } == 7)
        #expect(lines.count { $0.hasPrefix("The preset acx cannot certify") } == 1)
    }

    @Test func htmlHoldsItsPicturesAndEscapesText() {
        let page = CheckReport.html.text(of: files)
        #expect(page.contains(#"<img alt="Waveform" src="data:image/png;base64,AQID">"#))
        #expect(page.contains("<code>a&lt;b&gt;&amp;&quot;c&quot;"))
        #expect(page.contains("<li>The file is an &lt;html&gt; page.</li>"))
    }

    @Test(arguments: CheckReport.allCases)
    func aNameIsNeverObeyed(report: CheckReport) {
        #expect(!report.text(of: files).unicodeScalars.contains("\u{1B}"))
        #expect(!lines(report).contains { $0.hasPrefix("::error::") })
    }

    @Test(arguments: CheckReport.allCases)
    func everyFormSaysWhichTracksWereChecked(report: CheckReport) async throws {
        let tracks = try #require(TrackSelection([3, 1]))
        let result = try await check(audio(threeTrackFile(), tracks: tracks))
        let text = report.text(of: [CheckedFile(file: "a.mka", result: result)])
        #expect(text.contains(report == .json ? #""track":[3,1]"# : "Checked tracks 3, 1 of 3."))
        #expect(!report.text(of: files).contains("track"))
    }

    @Test func jsonListsEveryFile() throws {
        let data = Data(CheckReport.json.text(of: files).utf8)
        let list = try #require(JSONSerialization.jsonObject(with: data) as? [[String: Any]])
        #expect(list.map { $0["file"] as? String } == ["good.wav", Self.awkwardName, "page.mp3"])
        #expect(list.map { $0["passed"] as? Bool } == [true, false, false])
        #expect(list[2]["error"] as? String == "The file is an <html> page.")
    }

    @Test func junitCountsFailuresAndErrors() {
        let lines = lines(.junit)
        #expect(
            lines[1] == #"<testsuites name="wavecrest check" tests="7" failures="2" errors="1">"#)
        #expect(
            lines.contains { $0.hasPrefix(#"  <testsuite name="a&lt;b&gt;&amp;&quot;c&quot;,"#) })
        #expect(
            lines.contains { $0.contains(#"<error message="The file is an &lt;html&gt; page.""#) }
        )
    }

    @Test func githubAnnotatesOnlyFaults() {
        let annotations = lines(.github).filter { $0.hasPrefix("::") }
        #expect(annotations.count == 3)
        #expect(
            annotations[0].hasPrefix("::error file=a<b>&\"c\"%2C 100%25%3A `d`|e\u{FFFD}%3A%3A"))
        #expect(
            annotations[2]
                == "::error file=page.mp3,title=Unreadable audio::page.mp3: The file is an <html> page."
        )
    }

    @Test func markdownShowsThePictureAndTheTimes() {
        let lines = lines(.markdown)
        #expect(lines.first { $0.hasPrefix("### ❌ `` a<b>") }?.hasSuffix(".wav `` failed") == true)
        #expect(lines.contains("![Waveform](waves/a%20%281%29.png)"))
        #expect(lines.contains { $0.contains("At 0:00.00 to 0:01.00, 0:03.25 to 0:04.00.") })
        #expect(lines.contains(#"The file is an \<html\> page."#))
    }

    @Test func markersAreOnesThatAWaveformTakes() async throws {
        let markers = try await check(audio(faultyAudio)).body.markers.map { ("marker", $0) }
        #expect(markers.count == 3)
        let view = WaveformView(format: .svg, maxPixels: 1 << 20)
        let plan = try view.plan(Options(markers, table: view.options, owner: view.name))
        let svg = String(decoding: try await plan.render(audio(faultyAudio)).bytes, as: UTF8.self)
        #expect(svg.contains(">Clipping<"))
        #expect(svg.contains(">Longest silence<"))
    }
}
