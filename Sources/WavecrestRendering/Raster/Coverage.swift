/// Finds how much of each pixel an outline covers.
///
/// It is a signed-area accumulation buffer, as in font rasterisers. Each pixel has a cell that holds
/// how much more of it is covered than of the pixel to its left. An edge changes only the cells that
/// it crosses, and a running sum along a row then gives each pixel's coverage. The cells are
/// integers, so the left and the right edge of a shape cancel exactly.
/// Rows are taken a strip at a time, which keeps the cells in the processor's cache.
struct Coverage: ~Copyable {
    /// The steps into which a pixel is cut, each way.
    private static let steps = 256.0
    private static let whole: UInt32 = 256 * 256

    private let width: Int
    private let height: Int
    private let stripHeight: Int
    private let stride: Int
    /// All zero between uses.
    private let cells: UnsafeMutablePointer<Int32>

    init(width: Int, height: Int) {
        self.width = width
        self.height = height
        stride = width + 2
        stripHeight = min(height, max(8, 32768 / stride))
        cells = .allocate(capacity: stride * stripHeight)
        cells.initialize(repeating: 0, count: stride * stripHeight)
    }

    deinit { cells.deallocate() }

    /// Roughly the work of filling an outline, in pixels of edge.
    func effort(of outline: Outline) -> Double {
        let (least, most) = outline.bounds
        let extent = most - least
        let eachEdge = 8 + extent.y / Double(stripHeight)
        return outline.edges.reduce(extent.x * extent.y / 8) { sum, edge in
            let length = edge.bottom - edge.top
            return sum + eachEdge + abs(length.x) + length.y
        }
    }

    /// Calls `body` with each run of neighbouring pixels that have the same coverage, from 1 to 255.
    @inline(__always)
    func forEachRun(in outline: Outline, _ body: (_ y: Int, Range<Int>, _ share: UInt32) -> Void) {
        let (least, most) = outline.bounds
        // A column more on each side allows for rounding.
        let columns = max(0, Int(least.x) - 1)..<min(stride, Int(most.x) + 3)
        let end = Int(min(most.y.rounded(.up), Double(height)))
        for first in Swift.stride(from: Int(max(least.y, 0)), to: end, by: stripHeight) {
            let rows = first..<min(first + stripHeight, end)
            let upper = Double(rows.lowerBound)
            let lower = Double(rows.upperBound)
            for edge in outline.edges where edge.bottom.y > upper && edge.top.y < lower {
                add(edge, in: rows)
            }
            for y in rows { sweep(cells + (y - first) * stride, columns) { body(y, $0, $1) } }
        }
    }

    private func add(_ edge: Outline.Edge, in rows: Range<Int>) {
        let slope = (edge.bottom.x - edge.top.x) / (edge.bottom.y - edge.top.y)
        let bottom = min(edge.bottom.y, Double(rows.upperBound))
        var y = max(edge.top.y, Double(rows.lowerBound))
        func x(at y: Double) -> Double {
            (edge.top.x + slope * (y - edge.top.y)).clamped(0, Double(width))
        }
        func step(_ y: Double) -> Int32 { Int32(y * Self.steps + 0.5) }
        var row = Int(y)
        var from = x(at: y)
        var level = step(y)
        while y < bottom {
            if slope == 0 && y == Double(row) && y + 1 < bottom {
                // An upright edge, as of a bar, adds the same to every whole row.
                let column = Int(from)
                let last = Int(bottom)
                let area = edge.winding &* Int32(Self.whole)
                let given = Int32(Double(area) * (Double(column + 1) - from))
                for index in row - rows.lowerBound..<last - rows.lowerBound {
                    cells[index &* stride &+ column] &+= given
                    cells[index &* stride &+ column &+ 1] &+= area &- given
                }
                row = last
                y = Double(last)
                level = step(Double(last))
                continue
            }
            y = min(Double(row + 1), bottom)
            let to = x(at: y)
            let next = step(y)
            add(
                area: (next &- level) &* edge.winding &* Int32(Self.steps), from: min(from, to),
                to: max(from, to), in: cells + (row - rows.lowerBound) * stride)
            row = row + 1
            from = to
            level = next
        }
    }

    /// Spreads an edge's area in one row over the cells between its ends.
    @inline(__always)
    private func add(
        area: Int32, from left: Double, to right: Double, in row: UnsafeMutablePointer<Int32>
    ) {
        let first = Int(left)
        var last = first
        var given = Int32(0)
        if right <= Double(first + 1) + 1e-6 {
            given = Int32(Double(area) * (Double(first + 1) - (left + right) / 2))
            row[first] &+= given
        } else {
            last = Int(right)
            // How far the edge lies to the left of x, integrated over its length.
            func lead(_ x: Int) -> Double {
                let a = max(Double(x) - left, 0)
                let b = max(Double(x) - right, 0)
                return (a * a - b * b) / 2
            }
            let density = Double(area) / (right - left)
            for column in first...last {
                let covered = Int32(density * (lead(column + 1) - lead(column)))
                row[column] &+= covered &- given
                given = covered
            }
        }
        row[last + 1] &+= area &- given
    }

    @inline(__always)
    private func sweep(
        _ row: UnsafeMutablePointer<Int32>, _ columns: Range<Int>,
        _ body: (Range<Int>, UInt32) -> Void
    ) {
        var x = columns.lowerBound
        var sum = Int32(0)
        while x < columns.upperBound {
            let start = x
            sum &+= row[x]
            row[x] = 0
            x &+= 1
            while x &+ 4 <= columns.upperBound
                && UnsafeRawPointer(row + x).loadUnaligned(as: UInt128.self) == 0
            { x &+= 4 }
            while x < columns.upperBound && row[x] == 0 { x &+= 1 }
            let share = (min(sum.magnitude, Self.whole) &* 255 &+ Self.whole / 2) / Self.whole
            if share > 0 && start < width { body(start..<min(x, width), share) }
        }
    }
}
