import Testing
import WavecrestTestSupport

@testable import WavecrestDecoding

/// The rule by which blocks are placed on a file's clock. Blocks here are 20 ms at 48 kHz.
struct TimelineTests {
    private func timeline(placing times: [Double?], rules: Timeline.Rules = .init()) -> Timeline {
        var timeline = Timeline(rules)
        for time in times { _ = timeline.place(frames: 960, sampleRate: 48000, at: time) }
        return timeline
    }

    @Test(arguments: 1...20)
    func jitterAddsNothingAndLostPacketsAreSilence(seed: Int) {
        var random = SeededRandom(seed: seed)
        let kept = (0..<500).filter { $0 % 499 == 0 || Int.random(in: 0..<10, using: &random) > 0 }
        let jittered = (0..<500).map { Double($0) * 0.02 + .random(in: 0...0.007, using: &random) }
        for times in [kept.map { Double($0) * 0.02 }, jittered] {
            let placed = timeline(placing: times)
            #expect(placed.position == 500 * 960)
            #expect(!placed.hasJumped)
        }
    }

    @Test(arguments: [[10, 10.02, 0, 0.02], [0, 0.02, 4000, 4000.02]])
    func aResetOrAnAbsurdJumpIsClosedUp(times: [Double]) {
        let placed = timeline(placing: times)
        #expect(placed.position == 4 * 960)
        #expect(placed.hasJumped)
    }

    @Test func aLateStartIsAnOffsetAndNotSilence() {
        let placed = timeline(placing: [7, 7.02])
        #expect(placed.position == 2 * 960)
        #expect(placed.startTime == 7)
    }

    @Test func soundBeforeZeroIsTheEncodersDelay() {
        #expect(timeline(placing: [-0.03, -0.01, 0.01]).position == 1440)
    }

    @Test(arguments: [nil, .nan, .infinity, 1e300] as [Double?])
    func aBlockWithNoUsableTimestampFollowsTheLast(time: Double?) {
        let placed = timeline(placing: [0, time, 0.04])
        #expect(placed.position == 3 * 960)
        #expect(!placed.hasJumped)
    }
}
