import Testing
import WavecrestTestSupport

@testable import WavecrestRendering

struct RasterTests {
    private let black = Paint(.black)

    private func alphas(_ shape: Shape, width: Double = 100, height: Double = 100) throws -> [Int] {
        try Scene(size: Size(width: width, height: height), shapes: [shape]).pixels()
            .map { Int($0.color.alpha) }
    }

    private func area(_ shape: Shape) throws -> Double {
        Double(try alphas(shape).reduce(0, +)) / 255
    }

    private func path(_ points: (Double, Double)...) -> Path {
        Path(through: points.map { Point(x: $0, y: $1) })
    }

    @Test func aPixelIsAsOpaqueAsItIsCovered() throws {
        let rect = Rect(x: 0.5, y: 0.75, width: 2, height: 1.25)
        #expect(
            try alphas(.rectangles([rect], paint: black), width: 4, height: 2) == [
                32, 64, 32, 0, 128, 255, 128, 0,
            ])
        let wedge = Shape.fill(path((0, 0), (4, 1), (0, 1)), paint: black)
        #expect(try alphas(wedge, width: 4, height: 1) == [223, 159, 96, 32])
    }

    @Test func shapesCoverTheirTrueArea() throws {
        let disc = Rect(x: 10.3, y: 9.6, width: 80, height: 80)
        let round = try area(.rectangles([disc], cornerRadius: 99, paint: black))
        #expect(isClose(round, 1600 * .pi, within: 6))
        let stroke = try area(.stroke(path((20, 20), (50, 60)), width: 10, paint: black))
        #expect(isClose(stroke, 500 + 25 * .pi, within: 1))
        let dot = try area(.stroke(path((20, 20), (20, 20)), width: 10, paint: black))
        #expect(isClose(dot, 25 * .pi, within: 1))
    }

    @Test func whatLiesOffTheCanvasIsCutAway() throws {
        let diamond = path((50, -25), (125, 50), (50, 125), (-25, 50))
        #expect(isClose(try area(.fill(diamond, paint: black)), 8750, within: 1))
        #expect(try area(.fill(path((-9, 0), (-1, 50), (-9, 90)), paint: black)) == 0)
    }

    @Test func aStrokeCoversJustWhatIsNearItsPath() throws {
        var random = SeededRandom(seed: 8)
        for _ in 0..<20 {
            let corners = (0..<6).map { _ in Vector.random(in: 0..<40, using: &random) }
            let radius = Double.random(in: 1...12, using: &random)
            let path = Path(through: corners.map { Point(x: $0.x, y: $0.y) })
            let drawn = try alphas(
                .stroke(path, width: 2 * radius, paint: black), width: 40, height: 40)
            let wrong = drawn.indices.filter { index in
                let centre = Vector(Double(index % 40), Double(index / 40)) + 0.5
                let distances = zip(corners, corners.dropFirst()).map { from, to in
                    let along =
                        ((centre - from) * (to - from)).sum() / ((to - from) * (to - from)).sum()
                    return (centre - from - (to - from) * along.clamped(0, 1)).length
                }
                let depth = radius - (distances.min() ?? 0)
                return abs(depth) > 0.75 && drawn[index] != (depth > 0 ? 255 : 0)
            }
            #expect(wrong.isEmpty)
        }
    }

    @Test(arguments: linearStyles)
    func drawingAllocatesNothingForEachRowOrPixel(style: any WaveformStyle) throws {
        let scene = noise(style, width: 1800, height: 280) { $0.playhead = 0.4 }.scene
        #expect(try allocations { _ = try scene.png() } < 250)
    }
}
