import Testing

@testable import WavecrestService

struct TraceTests {
    @Test func aStageThatRunsTwiceIsGivenOnceWithItsSum() throws {
        let trace = Trace()
        trace.note("decode", since: .now - .seconds(1000))
        trace.note("render", since: .now)
        trace.note("decode", since: .now - .seconds(2000))
        let stages = trace.header.split(separator: ", ").map { $0.split(separator: ";dur=") }
        #expect(stages.map { $0[0] } == ["decode", "render"])
        #expect(try #require(Double(stages[0][1])) >= 3_000_000)
    }
}
