import Testing
import WavecrestText
import WavecrestWaveform

struct TimeTests {
    @Test(arguments: [
        ("12.5", 12.5), ("1:05", 65), ("1:02:03.5", 3723.5), ("90:00", 5400), ("1e-3", 0.001),
        ("3s", 3), ("250ms", 0.25), ("1.5 S", 1.5), ("5m", 300), ("2 min", 120), ("1.5h", 5400),
    ])
    func readsTimes(text: String, seconds: Double) { #expect(Timecode.seconds(text) == seconds) }

    @Test(arguments: [
        "", "-1", "nan", "inf", "1e99", "0x10", "1:60", "1::2", "1.5:00", "1:2:3:4", "1,5",
        "s", "ms", "-3s", "1:05s", "3ss", "3us", "1e9h", "1h30m",
    ])
    func refusesWhatIsNoTime(text: String) { #expect(Timecode.seconds(text) == nil) }

    @Test func printsTimes() {
        #expect(Timecode.text(59.6) == "1:00")
        #expect(Timecode.text(3723.05, decimals: 2) == "1:02:03.05")
    }

    @Test func clampsTheEndButNotTheStart() {
        #expect(TimeRange(start: 1, end: 99).frames(sampleRate: 10, audioFrames: 25) == 10..<25)
        #expect(TimeRange(start: 2.5).frames(sampleRate: 10, audioFrames: 25) == nil)
    }

    @Test func poolsByPeakOrMean() {
        #expect(Resampling.peak.pool([1, 3, 2, 0], into: 2) == [3, 2])
        #expect(Resampling.mean.pool([1, 3, 2, 0], into: 2) == [2, 1])
        #expect(Resampling.mean.pool([1, 3], into: 4) == [1, 1, 3, 3])
    }
}
