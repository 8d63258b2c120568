import Foundation
import Testing
import WavecrestTestSupport
import WavecrestViews

struct CheckReportTests {
    static let awkwardName = "a<b>&\"c\", 100%: `d`|e\n::error::\u{1B}[31m.wav"

    let files: [CheckedFile]

    init() async throws {
        let limits = "maxSilence=0.5&maxClippedSamples=0"
        var failed = CheckedFile(
            file: Self.awkwardName,
            output: try await render(CheckView(), limits, audio: faultyAudio))
        failed.picture = "waves/a (1).png"
        files = [
            CheckedFile(
                file: "good.wav",
                output: try await render(CheckView(), limits, audio: wavFile(sine()))),
            failed, CheckedFile(file: "page.mp3", unreadable: "The file is an <html> page."),
        ]
    }

    func lines(_ report: CheckReport) -> [String] {
        report.text(of: files).components(separatedBy: "\n")
    }

    @Test func theTableHasColumns() {
        #expect(
            CheckReport.table.text(of: [files[0]]) == """
                good.wav: passed
                  Check            Limit              Actual     Verdict
                  Clipping         at most 0 samples  0 samples  pass
                  Longest silence  at most 0.5 s      0 s        pass
                  Warnings         none               none       pass

                1 file: 1 passed.

                """)
        #expect(lines(.table).contains("3 files: 1 passed, 1 failed, 1 unreadable."))
        #expect(
            CheckReport.table.text(of: files, colored: true).contains("\u{1B}[31mFAIL\u{1B}[0m"))
    }

    @Test(arguments: CheckReport.allCases)
    func aNameIsNeverObeyed(report: CheckReport) {
        #expect(!report.text(of: files).unicodeScalars.contains("\u{1B}"))
        #expect(!lines(report).contains { $0.hasPrefix("::error::") })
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
        #expect(lines.contains { $0.hasPrefix("### ❌ `` a<b>") && $0.hasSuffix(".wav `` failed") })
        #expect(lines.contains("![Waveform](waves/a%20%281%29.png)"))
        #expect(lines.contains { $0.hasSuffix("At 0:00.00 to 0:01.00, 0:03.25 to 0:04.00.") })
        #expect(lines.contains(#"The file is an \<html\> page."#))
    }

    @Test func markersAreOnesThatAWaveformTakes() async throws {
        #expect(files[1].markers.count == 3)
        let query = files[1].markers.map { "marker=\($0)" }.joined(separator: "&")
        let view = WaveformView(format: .svg, maxPixels: 1 << 20)
        let svg = String(
            decoding: try await render(view, query, audio: faultyAudio).bytes, as: UTF8.self)
        #expect(svg.contains(">Clipping<") && svg.contains(">Longest silence<"))
    }
}
