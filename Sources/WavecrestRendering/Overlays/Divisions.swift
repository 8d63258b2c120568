/// Chapters, drawn as thin lines through the waveform, with a row of titles above it. The player's
/// features/chapters.js follows the same rules.
package struct Divisions: Sendable {
    package typealias Chapter = (start: Double, end: Double, title: String)

    private static let titleRow = 18.0
    private static let titleSize = 11.0
    /// A lower canvas has no room for titles.
    private static let leastHeightForTitles = 48.0
    /// The points between a line and its title, and the least between two lines.
    private static let gap = 5.0
    /// A title that would be cut to fewer characters is left out.
    private static let shortestCut = 8

    /// In the order of their starts, in seconds.
    private let chapters: [Chapter]

    package init(_ chapters: [Chapter] = []) { self.chapters = chapters }

    /// The room that the titles take from the top of a canvas of this height.
    func titleHeight(in height: Double) -> Double {
        let hasTitles = chapters.contains { !$0.title.isEmpty }
        return hasTitles && height >= Self.leastHeightForTitles ? Self.titleRow : 0
    }

    /// For a linear style. `size` includes the row of titles.
    func shapes(across size: Size, range: ClosedRange<Double>, ink: Color) -> [Shape] {
        guard !chapters.isEmpty else { return [] }
        func x(_ time: Double) -> Double {
            (Self.place(of: time, in: range) * size.width).rounded()
        }
        let lines = starts(in: range, length: size.width).map {
            Rect(x: x($0), y: 0, width: 1, height: size.height).kept(on: size)
        }
        var shapes = [Shape.rectangles(lines, paint: Paint(ink.opacity(0.6)))]
        guard titleHeight(in: size.height) > 0 else { return shapes }
        for (chapter, next) in zip(chapters, chapters.dropFirst().map(\.start) + [.infinity]) {
            let left = x(chapter.start) + (chapter.start > range.lowerBound ? Self.gap : 0)
            let room = x(min(chapter.end, next)) - left - 2
            let whole = Text.printable(chapter.title)
            let title = Text.fitting(whole, in: room, size: Self.titleSize)
            guard !title.isEmpty, title == whole || title.count > Self.shortestCut else { continue }
            shapes.append(.text(title, at: Point(x: left, y: 11), size: Self.titleSize, color: ink))
        }
        return shapes
    }

    /// For a ring, which has no room for titles.
    func shapes(round ring: Ring, range: ClosedRange<Double>, ink: Color) -> [Shape] {
        starts(in: range, length: 2 * .pi * ring.outer).map { start in
            let ray = ring.ray(
                at: Self.place(of: start, in: range), from: ring.inner, to: ring.outer)
            return .stroke(Path(through: ray), width: 1, paint: Paint(ink.opacity(0.6)))
        }
    }

    /// The starts that get a line, where the range is `length` points long.
    private func starts(in range: ClosedRange<Double>, length: Double) -> [Double] {
        var last = 0.0
        return chapters.map(\.start).filter { start in
            let distance = Self.place(of: start, in: range) * length
            guard distance >= last + Self.gap, start < range.upperBound else { return false }
            last = distance
            return true
        }
    }

    private static func place(of time: Double, in range: ClosedRange<Double>) -> Double {
        ((time - range.lowerBound) / (range.upperBound - range.lowerBound)).clamped(0, 1)
    }
}
