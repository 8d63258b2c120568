import WavecrestDecoding
import WavecrestSchemas
import WavecrestSignal

/// A stretch of the audio in seconds, as the members `start` and `end`.
package struct TimeSpan: JSONObject {
    package let start: Double
    package let end: Double

    package var duration: Double { end - start }

    package static let schemaName = "TimeSpan"
    package static let members: [Member<Self>] = [
        Member("start", .number, \.start),
        Member("end", .number, \.end),
    ]
}

extension TimeSpan {
    init(_ stretch: Analysis.Stretch) { self.init(start: stretch.start, end: stretch.end) }
}

extension AudioInfo {
    func span(of frames: Range<Int>) -> TimeSpan {
        TimeSpan(start: seconds(frames.lowerBound), end: seconds(frames.upperBound))
    }
}
