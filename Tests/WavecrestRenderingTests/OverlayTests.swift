import Testing

@testable import WavecrestRendering

struct OverlayTests {
    private func scene(
        _ markers: [Marker], style: any WaveformStyle = .bars, selection: ClosedRange<Double>? = nil
    ) -> Scene {
        picture(style, [], width: 400, height: 400) {
            ($0.visibleRange, $0.markers, $0.selection) = (10...20, markers, selection)
        }.scene
    }

    @Test func aPointIsALineWithADotAndALabelBesideIt() {
        let scene = scene([Marker(start: 12.5, label: "Intro")])
        #expect(scene.rects[0] == Rect(x: 99, y: 0, width: 1.5, height: 400))
        #expect(scene.rects[1] == Rect(x: 95.75, y: 0, width: 8, height: 8))
        #expect(scene.texts.map(\.size) == [10])
        #expect(scene.texts[0].frame.x > 104)
    }

    @Test func aRegionIsABandWithAStripeAndACentredLabel() {
        let scene = scene([Marker(start: 12.5, end: 15, color: .black, label: "Verse")])
        #expect(
            scene.rects(in: Color.black.opacity(0.22)) == [
                Rect(x: 100, y: 0, width: 100, height: 400)
            ])
        #expect(scene.rects(in: .black)[0] == Rect(x: 99, y: 0, width: 2, height: 400))
        #expect(isClose(scene.texts[0].origin.x, 150, within: 0.5))
    }

    @Test func aSelectionIsABandWithTwoEdges() {
        let scene = scene([], selection: 11...12)
        #expect(scene.rects(in: Color.played.opacity(0.18)).map(\.x) == [40])
        #expect(scene.rects(in: .played).map(\.x) == [39, 79])
    }

    @Test func overlaysFollowTheVisibleRange() {
        let outside = [Marker(start: 9), Marker(start: 21), Marker(start: 1, end: 10, label: "a")]
        #expect(scene(outside, selection: 30...40).stills.isEmpty)
        let cut = scene([Marker(start: 5, end: 12.5)]).rects
        #expect(cut == [Rect(x: 0, y: 0, width: 100, height: 400)])
    }

    @Test func onARingAPointIsATickAndARegionAnArc() {
        let markers = [Marker(start: 12.5), Marker(start: 15, end: 17.5)]
        let shapes = scene(markers, style: .circular).stills
        #expect(shapes[0].paint?.solid == Color.marker.opacity(0.28))
        for point in shapes[0].lines[0] {
            #expect(point.x < 200.001)
            #expect(point.y > 199.999)
            #expect((89.9...200.1).contains((point - Vector(200, 200)).length))
        }
        #expect(shapes[1].lines[0].allSatisfy { $0.x >= 290 })
        #expect(shapes[1].lines[0].allSatisfy { isClose($0.y, 200) })
        #expect(shapes[2].rects == [Rect(x: 392, y: 196, width: 8, height: 8)])
    }

    @Test func crowdedLabelsTakeOtherRows() {
        let texts = scene((0..<3).map { Marker(start: 10, label: "Label \($0)") }).texts
        #expect(texts.map(\.origin.y) == [10.5, 26.5, 42.5])
    }

    @Test func crowdedLabelsKeepToHalfOfALowPicture() {
        let low = picture(.bars, [], width: 400, height: 64) {
            $0.visibleRange = 10...20
            $0.markers = (0..<4).map { Marker(start: 10, label: "Label \($0)") }
        }
        #expect(low.scene.texts.map(\.origin.y) == [10.5, 26.5])
    }

    @Test func theLongestRegionIsLabelledFirst() {
        let short = (0..<4).map { _ in Marker(start: 14, end: 16, label: "Short") }
        let texts = scene(short + [Marker(start: 10, end: 20, label: "Long")]).texts
        #expect(texts.map(\.string) == ["Long", "Short", "Short", "Short"])
    }

    @Test func aLabelWiderThanTheCanvasIsShortened() {
        let label = scene([Marker(start: 15, label: String(repeating: "m", count: 200))]).texts[0]
        #expect(label.string.hasSuffix("m…"))
        #expect(label.frame.maxX <= 400)
    }

    @Test(arguments: [
        (1.0, 1.004, ["0:01.000", "0:01.001", "0:01.002"]), (0, 2, ["0:00.0", "0:00.5", "0:01.0"]),
        (7, 200, ["0:30", "1:00", "1:30"]), (0, 10800, ["0:00:00", "0:30:00", "1:00:00"]),
    ])
    func ticksAreRoundTimes(start: Double, end: Double, labels: [String]) {
        let ticks = Tick.times(from: start, to: end, width: 450).filter { !$0.label.isEmpty }
        #expect(ticks.prefix(3).map(\.label) == labels)
    }

    @Test func theAxisTakesItsRoomFromTheWaveform() {
        let scene = picture(.bars, [1]) { ($0.showsAxis, $0.visibleRange) = (true, 0...100) }.scene
        #expect(scene.rects[0].height == 140)
        let middle = scene.texts.first { $0.string == "0:50" }
        #expect(middle?.origin == Point(x: 400.5, y: 157))
    }
}
