import Testing

@testable import WavecrestRendering

struct BarGeometryTests {
    @Test func barsRiseFromTheBottomAndFillTheWidth() {
        let rects = picture(.bars, [1, 0.5, 0, 0.25], width: 46, height: 100).scene.rects
        #expect(
            rects == [
                Rect(x: 0, y: 0, width: 10, height: 100), Rect(x: 12, y: 50, width: 10, height: 50),
                Rect(x: 24, y: 98, width: 10, height: 2), Rect(x: 36, y: 75, width: 10, height: 25),
            ])
    }

    @Test func mirroredBarsAreCentred() {
        let rects = picture(.mirroredBars, [1, 0.5, 0], width: 34, height: 100).scene.rects
        #expect(rects.map(\.y) == [0, 25, 49])
        #expect(rects.map(\.height) == [100, 50, 2])
    }

    @Test func theDefaultBarsAreEvenAndOnWholePixels() {
        let rects = noise(.mirroredBars).scene.rects
        #expect(rects.map(\.x) == (0..<100).map { 1 + 8 * Double($0) })
        #expect(rects.allSatisfy { $0.width == 6 })
        #expect(rects.allSatisfy { $0.y == $0.y.rounded() })
    }

    @Test func aDefaultCountIsLoweredToWhatFits() {
        let small = Size(width: 40, height: 16)
        #expect(BarsStyle.mirroredBars.levelCount(for: small) == 13)
        #expect(LineStyle.line.levelCount(for: small) == 13)
        var style = BarsStyle.bars
        style.count = 100
        #expect(style.levelCount(for: small) == 100)
    }

    @Test func theSpacingShrinksBeforeTheBars() {
        var style = BarsStyle.bars
        style.spacing = 10
        let rects = picture(style, [1, 1, 1], width: 9).scene.rects
        #expect(rects.map(\.x) == [0, 4, 8])
        #expect(rects.map(\.width) == [1, 1, 1])
    }

    @Test func aBarWidthGivesAsManyAsFitOrElseWiderGaps() {
        var style = BarsStyle.bars
        style.barWidth = 4
        #expect(noise(style, width: 100).scene.rects.map(\.x) == (0..<17).map { 6 * Double($0) })
        style.count = 3
        #expect(noise(style, width: 100).scene.rects.map(\.x) == [0, 48, 96])
    }

    @Test(arguments: [(0.0, 0), (0.124, 0), (0.125, 1), (0.6, 2), (0.625, 3), (1, 4)])
    func aBarIsPlayedFromItsCentre(playhead: Double, played: Int) {
        let scene = picture(.bars, [1, 1, 1, 1]) { $0.playhead = playhead }.scene
        #expect(scene.rects(in: .played).count == played)
        #expect(scene.rects(in: .unplayed).count == 4 - played)
    }

    @Test func theScrubberChangesColourInsideABar() throws {
        let scene = picture(.scrubber, [1, 0, 1, 1], width: 18, height: 20) {
            $0.playhead = 11.0 / 18
        }.scene
        #expect(scene.rects[1] == Rect(x: 5, y: 8.5, width: 3, height: 3))
        let row = try scene.pixels()[10 * 18..<11 * 18]
        #expect(Array(row.dropFirst(10).prefix(2)) == [Pixel(Color.played), Pixel(Color.unplayed)])
        #expect(ScrubberStyle.scrubber.levelCount(for: Size(width: 30000, height: 9)) == 2000)
    }

    @Test func dotsAreRoundInSilenceAndKeepTheirSpacing() {
        let wide = picture(.dots, [0, 1], width: 40, height: 20).scene.rects
        #expect(
            wide == [
                Rect(x: 8, y: 8, width: 4, height: 4), Rect(x: 28, y: 0, width: 4, height: 20),
            ]
        )
        #expect(picture(.dots, [1, 1], width: 12).scene.rects.map(\.width) == [2, 2])
    }

    @Test func dancingBarsShowBandsOrElseWobble() {
        let lane = Lane(amplitudes: [1], bands: [0, 0.5, 1])
        let measured = WaveformPicture(lanes: [lane], style: .dancingBars).scene.rects
        #expect(measured.map(\.height) == [3, 80, 160])

        let levels = [Double](repeating: 0.5, count: 16) + [Double](repeating: 1, count: 16)
        let heights = picture(.dancingBars, levels) { $0.playhead = 0.1 }.scene.rects.map(\.height)
        #expect(heights.allSatisfy { (28...80).contains($0) })
        #expect(Set(heights).count > 8)
    }
}
