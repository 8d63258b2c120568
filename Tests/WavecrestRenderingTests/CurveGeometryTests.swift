import Glibc
import Testing

@testable import WavecrestRendering

struct CurveGeometryTests {
    @Test func theLinePassesThroughItsLevelsWithoutOvershoot() {
        let levels = [0, 0, 1, 0.9, 0.1, 0.5]
        let tops = [49.0, 49, 0, 5, 45, 25]
        let outline = picture(.line, levels, width: 600, height: 100).scene.stills[0].lines[0]
        for (index, top) in tops.enumerated() {
            let x = 50 + 100 * Double(index)
            for y in [top, 100 - top] {
                #expect(outline.contains { isClose($0.x, x) && isClose($0.y, y) })
            }
            guard index > 0 else { continue }
            let between = outline.filter { $0.x > x - 100 && $0.x < x && $0.y < 50 }.map(\.y)
            let bounds = min(top, tops[index - 1]) - 1e-9...max(top, tops[index - 1]) + 1e-9
            #expect(between.allSatisfy(bounds.contains))
        }
    }

    @Test func raysRunClockwiseFromTheTop() {
        let rays = picture(.circular, [1, 0.5, 0, 1], width: 400, height: 400).scene.stills[0].lines
        let expected: [[Vector]] = [
            [[200, 110], [200, 1.5]], [[290, 200], [344.25, 200]], [[200, 290], [200, 292]],
            [[110, 200], [1.5, 200]],
        ]
        #expect(rays.count == 4)
        #expect(zip(rays.joined(), expected.joined()).allSatisfy { ($0 - $1).length < 1e-9 })
    }

    @Test func aGradientOnARingRunsDownwards() {
        let gradient = Paint(gradient: [.black, .white])
        #expect(noise(.circular) { $0.color = gradient }.scene.stills[0].paint == gradient.vertical)
    }

    @Test func classicShowsTheExtremesWithTheRMSInside() throws {
        let lane = Lane(
            amplitudes: [0.8, 0.8], minima: [-0.4, -0.4], maxima: [0.8, 0.8], rms: [0.2, 0.2])
        let size = Size(width: 2, height: 10)
        let pixels = try WaveformPicture(lanes: [lane], style: .classic, size: size).scene.pixels()
        let alphas = stride(from: 0, to: 20, by: 2).map { pixels[$0].color.alpha }
        #expect(alphas == [0, 140, 140, 140, 255, 255, 140, 0, 0, 0])
    }

    @Test func classicJoinsSingleSamplesWithALine() {
        let samples = [0, 1, 0, -1.0]
        let lane = Lane(amplitudes: samples, minima: samples, maxima: samples)
        let size = Size(width: 400, height: 105)
        let scene = WaveformPicture(lanes: [lane], style: .classic, size: size).scene
        #expect(scene.stills[0].lines == [[[50, 52.5], [150, 2.5], [250, 52.5], [350, 102.5]]])
        #expect(scene.rects.count == 4)
    }

    @Test(arguments: [true, false])
    func theWaveFollowsItsFormula(tapers: Bool) {
        var style = WaveStyle.wave
        style.tapers = tapers
        style.phase = 0.7
        style.time = 0.25
        let points = picture(style, [1]).scene.stills[0].lines[0]
        #expect(points.count > 100)
        for point in points {
            let envelope = tapers ? 1 - pow(point.x / 400 - 1, 2) : 1
            let y = 80 + envelope * 50 * sin(point.x * 30 / 800 + 0.7 + .pi / 2)
            #expect(isClose(point.y, y, within: 0.2))
        }
    }

    @Test func layersAreCentredAndRiseInOpacityAndTakeColoursInTurn() {
        var style = WaveStyle.wave
        style.layers = 3
        style.layerOffset = 10
        style.strength = 0
        let layers = picture(style, [1]) { $0.color = Paint(gradient: [.black, .white]) }.scene
            .stills
        #expect(layers.map { $0.lines[0][0].y } == [70, 80, 90])
        #expect(
            layers.map(\.paint?.solid) == [
                Color.black.opacity(1 / 3), Color.white.opacity(2 / 3), .black,
            ])
    }

    @Test func fadingEndsAreClear() throws {
        var style = WaveStyle.wave
        style.fades = true
        style.strength = 0
        let row = try picture(style, [1]).scene.pixels()[80 * 800..<81 * 800].map(\.color.alpha)
        #expect(row[3] < 8)
        #expect(row[796] < 8)
        #expect(row[400] == 255)
    }

    @Test func theWaveIsAsStrongAsTheLevelAtThePlayhead() throws {
        var style = WaveStyle.wave
        style.tapers = false
        let points = picture(style, [1, 0.5]) { $0.playhead = 0.9 }.scene.stills[0].lines[0]
        #expect(isClose(try #require(points.map(\.y).max()), 105, within: 0.2))
    }
}
