/// The peaks of both files and of their difference along OLD's time, for a picture.
///
/// The length is not known beforehand, so bins are joined in pairs whenever they grow too many.
package struct PeakLanes: Sendable {
    package enum Lane: Int, CaseIterable, Sendable { case old, new, difference }

    static let mostBins = 4096

    var framesPerBin = 1
    package internal(set) var frameCount = 0
    var lanes = Lane.allCases.map { _ in [Float](repeating: 0, count: PeakLanes.mostBins) }

    /// The peak in each of `count` equal parts of the time.
    package func columns(of lane: Lane, count: Int) -> [Float] {
        let length = max(frameCount, 1)
        return (0..<count).map { part in
            let first = part * length / count / framesPerBin
            let last = max(((part + 1) * length / count - 1) / framesPerBin, first)
            return lanes[lane.rawValue][first...last].max() ?? 0
        }
    }

    /// Returns the peak of the samples.
    @discardableResult
    mutating func add(_ samples: Samples, to lane: Lane, at frames: Range<Int>, scale: Float = 1)
        -> Float
    {
        frameCount = max(frameCount, frames.upperBound)
        while frameCount > framesPerBin * Self.mostBins { coarsen() }
        var largest: Float = 0
        var frame = frames.lowerBound
        while frame < frames.upperBound {
            let width = samples.count / frames.count
            let bin = frame / framesPerBin
            let end = min((bin + 1) * framesPerBin, frames.upperBound)
            let part = (frame - frames.lowerBound) * width..<(end - frames.lowerBound) * width
            let peak = samples.part(part).peak * scale
            lanes[lane.rawValue][bin] = max(lanes[lane.rawValue][bin], peak)
            largest = max(largest, peak)
            frame = end
        }
        return largest
    }

    private mutating func coarsen() {
        framesPerBin *= 2
        lanes = lanes.map { peaks in
            peaks.indices.map { 2 * $0 < peaks.count ? max(peaks[2 * $0], peaks[2 * $0 + 1]) : 0 }
        }
    }
}
