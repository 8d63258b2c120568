import Testing

@testable import WavecrestRendering

struct PictureTests {
    private func scene(_ movement: Movement, playhead: Double? = 0.5) -> Scene {
        picture(.bars, [0.2, 0.8, 0.2, 0.4], height: 100) {
            ($0.movement, $0.playhead) = (movement, playhead)
            $0.lanes[0].rmsAtPlayhead = 0.5
        }.scene
    }

    @Test func reactiveBoostsAllAndClampsAtTheTop() {
        #expect(scene(.reactive()).rects(in: .played).map(\.height) == [35, 100, 35, 70])
        #expect(scene(.reactive(), playhead: nil).rects.map(\.height) == [20, 80, 20, 40])
    }

    @Test func combinedBoostsWhatIsPlayed() {
        #expect(scene(.combined()).rects(in: .played).map(\.height) == [30, 100])
        #expect(scene(.combined()).rects(in: .unplayed).map(\.height) == [20, 40])
    }

    @Test(arguments: [(0.0, 0), (0.625, 2), (1.25, 4), (1.875, 2), (2.5, 0)])
    func idleSwingsToAndFro(time: Double, played: Int) {
        #expect(scene(.idle(time: time)).rects(in: .played).count == played)
    }

    @Test func channelsAreStacked() {
        let lanes = [Lane(amplitudes: [1]), Lane(amplitudes: [0.5])]
        let size = Size(width: 10, height: 84)
        let rects = WaveformPicture(lanes: lanes, style: .bars, size: size).scene.rects
        #expect(rects.map(\.y) == [0, 64])
        #expect(rects.map(\.height) == [40, 20])
    }

    @Test func rightToLeftMirrorsShapesAndGradientsButNotText() {
        let scene = picture(.bars, [1, 0.5], width: 102, height: 100) {
            $0.isRightToLeft = true
            $0.color = Paint(gradient: [.black, .white])
            $0.markers = [Marker(start: 0.1, label: "abc")]
        }.scene
        #expect(scene.stills[0].rects.map(\.x) == [52, 0])
        #expect(scene.stills[0].paint?.colors == [.white, .black])
        #expect(scene.texts.map(\.string) == ["abc"])
        #expect(scene.texts[0].origin.x > 51)
    }

    private struct Careless: WaveformStyle {
        let name = "careless"

        func scene(for context: StyleContext) -> Scene {
            let values = [.nan, .infinity, -1e300, 5]
            let path = Path(through: values.flatMap { x in values.map { Point(x: x, y: $0) } })
            let rects = values.map { Rect(x: $0, y: $0, width: $0, height: .infinity) }
            return Scene(
                size: context.size,
                shapes: [
                    .fill(path, paint: context.color),
                    .stroke(path, width: .infinity, paint: context.color),
                    .stroke(path, width: 2, paint: context.color),
                    .rectangles(rects, cornerRadius: .nan, paint: context.color),
                    .text("a", at: Point(x: .nan, y: .infinity), size: .nan, color: .black),
                ])
        }
    }

    @Test func aStyleThatComputesNonsenseStillGivesFiles() throws {
        let scene = picture(Careless(), [1], width: 50, height: 20).scene
        #expect(!scene.svg().contains("nan"))
        #expect(!scene.svg().contains("inf"))
        #expect(try scene.png().starts(with: [0x89, 0x50, 0x4E, 0x47]))
    }

    @Test(arguments: [0, -1, .nan, .infinity, 50])
    func anImpossibleScaleIsRefused(scale: Double) {
        #expect(throws: RenderingError.invalidSize) { try noise(.bars).scene.png(scale: scale) }
    }

    @Test(arguments: [
        ("f80", "#ff8800"), ("#F808", "#ff880088"), (" 2f7cf6 ", "#2f7cf6"),
        ("#01020304", "#01020304"), ("Rebecca-Purple", "#663399"), ("transparent", "#00000000"),
        ("", nil), ("12345", nil), ("blu", nil), ("##fff", nil), ("ｆｆｆ", nil),
    ])
    func coloursAreRead(text: String, hex: String?) { #expect(Color(text)?.hex == hex) }
}
