import Glibc
import WavecrestBytes

/// Loudness over time, for a picture. It has at most `mostPoints`, however long the audio is.
package struct LoudnessCurve: Equatable, Sendable {
    /// The highest power among the windows that end within one point's time. 1 is 0 LUFS, and 0 is
    /// silence, or a time at which no window is whole yet.
    package struct Point: Equatable, Sendable, BitwiseCopyable {
        fileprivate var momentaryPower: Float
        fileprivate var shortTermPower: Float

        /// In LUFS, and minus infinity for none.
        package var momentary: Double { 10 * log10(Double(momentaryPower)) }
        package var shortTerm: Double { 10 * log10(Double(shortTermPower)) }

        fileprivate func joined(with other: Point) -> Point {
            Point(
                momentaryPower: max(momentaryPower, other.momentaryPower),
                shortTermPower: max(shortTermPower, other.shortTermPower))
        }
    }

    private static let mostPoints = 1024

    package private(set) var points: [Point] = []
    /// How many steps of 100 ms one point covers. It doubles whenever the list is full.
    private var stepsPerPoint = 1
    private var stepCount = 0

    package var secondsPerPoint: Double { Double(stepsPerPoint) / 10 }

    init() { points.reserveCapacity(Self.mostPoints) }

    /// Adds the powers of the windows that end with the next step.
    mutating func add(momentary: Double, shortTerm: Double) {
        if stepCount == Self.mostPoints * stepsPerPoint {
            for index in 0..<Self.mostPoints / 2 {
                points[index] = points[2 * index].joined(with: points[2 * index + 1])
            }
            points.removeLast(Self.mostPoints / 2)
            stepsPerPoint *= 2
        }
        let point = Point(momentaryPower: Float(momentary), shortTermPower: Float(shortTerm))
        if stepCount.isMultiple(of: stepsPerPoint) {
            points.append(point)
        } else {
            points[points.count - 1] = points[points.count - 1].joined(with: point)
        }
        stepCount += 1
    }
}

extension LoudnessCurve: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        writer.write(stepsPerPoint)
        writer.write(stepCount)
        writer.write(points)
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        stepsPerPoint = try reader.read(in: 1...1 << 40)
        stepCount = try reader.read(in: 0...Self.mostPoints * stepsPerPoint)
        points = try reader.readArray()
        try reader.require(points.count == (stepCount + stepsPerPoint - 1) / stepsPerPoint)
        try reader.require(points.allSatisfy { $0.momentaryPower >= 0 && $0.shortTermPower >= 0 })
    }
}
