import Testing
import WavecrestRendering

/// A style with only the members that the released protocol requires.
private struct MinimalStyle: WaveformStyle {
    let name = "minimal"

    func scene(for context: StyleContext) -> Scene {
        Scene(size: context.size, shapes: [.rectangles([Rect(context.size)], paint: context.color)])
    }
}

/// A style with the optional members too.
private struct RingStyle: WaveformStyle {
    let name = "ring"
    var layout: StyleLayout { .ring(innerRadius: 0.5) }

    func levelCount(for size: Size) -> Int { 7 }
    func scene(for context: StyleContext) -> Scene { Scene(size: context.size) }
}

struct RenderingAPITests {
    private let size = Size(width: 80, height: 40)
    private let lane = Lane(amplitudes: [0.5, 1])

    @Test func geometry() {
        #expect(roundTrips(Point(x: 0, y: 0), \.x, Double(1)))
        #expect(roundTrips(Point(x: 0, y: 0), \.y, Double(1)))
        #expect(roundTrips(size, \.width, Double(1)))
        #expect(roundTrips(size, \.height, Double(1)))
        #expect(Rect(size) == Rect(x: 0, y: 0, width: 80, height: 40))
        for side: WritableKeyPath<Rect, Double> in [\.x, \.y, \.width, \.height] {
            #expect(roundTrips(Rect(size), side, 1))
        }
        requireValue(Point.self)
        requireValue(Size.self)
        requireValue(Rect.self)
    }

    @Test func colorsAndPaints() {
        let red = Color(rgb: UInt32(0xFF0000))
        let parsed: Color? = Color("red")
        #expect(parsed == red)
        #expect(Color("#f00".dropFirst()) == Color(red: 255, green: 0, blue: 0))
        #expect(red.opacity(0) == Color(red: 255, green: 0, blue: 0, alpha: 0))
        for channel: WritableKeyPath<Color, UInt8> in [\.red, \.green, \.blue, \.alpha] {
            #expect(roundTrips(red, channel, 7))
        }
        let named: [Color] = [.transparent, .black, .white, .played, .unplayed, .marker]
        #expect(Set(named).count == 6)
        #expect(Paint(gradient: named).colors == named)
        #expect(Paint(red).opacity(0.5) == Paint(red.opacity(0.5)))
        requireValue(Color.self)
        requireValue(Paint.self)
    }

    @Test func aSceneBecomesFiles() throws {
        let corner = Point(x: 0, y: 0)
        let middle = Point(x: 40, y: 20)
        var path = Path()
        path.move(to: corner)
        path.addLine(to: middle)
        #expect(path == Path(through: [corner, middle].lazy))
        path.addCurve(to: corner, control1: middle, control2: Point(x: 0, y: 40))
        path.close()

        let paint = Paint(.black)
        let anchors: [TextAnchor] = [.left, .center, .right]
        let shapes: [Shape] = [
            .rectangles([Rect(size)], cornerRadius: 2, paint: paint), .fill(path, paint: paint),
            .stroke(path, width: 1, paint: paint), .text("one", at: middle, color: .black),
            .text("two", at: middle, anchor: anchors[1], size: 12, color: .black),
        ]
        let scene = Scene(size: size, shapes: shapes, background: paint, title: "A title")
        let svg: String = scene.svg()
        #expect(svg.contains("A title"))
        #expect(roundTrips(scene, \.size, Size(width: 1, height: 1)))
        #expect(roundTrips(scene, \.shapes, [Shape]()))
        #expect(roundTrips(scene, \.background, Paint(.white)))
        #expect(roundTrips(scene, \.title, "Another"))

        let png: [UInt8] = try Scene(size: size).png()
        #expect(png.starts(with: [0x89, 0x50, 0x4E, 0x47]))
        requireValue(Path.self)
        requireValue(Shape.self)
        requireValue(TextAnchor.self)
        requireValue(Scene.self)
    }

    @Test func aPNGFailsWithATypedError() {
        let limit: Int = Scene.maximumPixelsPerSide
        let errors: [RenderingError] = [.invalidSize, .textUnavailable, .outOfMemory]
        #expect(Set(errors.map(\.description)) == Set(errors.map { "\($0)" }))
        do throws(RenderingError) {
            _ = try Scene(size: size).png(scale: Double(limit))
            Issue.record("The picture is too large, and was drawn.")
        } catch {
            #expect(error == .invalidSize)
        }
        requireValue(RenderingError.self)
    }

    @Test func lanesAndContexts() {
        let full = Lane(amplitudes: [1], minima: [-1], maxima: [0.5], rms: [0.25], bands: [0.75])
        let values: [[Double]] = [full.amplitudes, full.minima, full.maxima, full.rms]
        let bands: [Double]? = full.bands
        #expect(values == [[1], [-1], [0.5], [0.25]])
        #expect(bands == [0.75])
        #expect(roundTrips(full, \.rmsAtPlayhead, Double?(0.5)))

        let context = StyleContext(
            size: size, lane: lane, playhead: 0.5, color: Paint(.black),
            unplayedColor: Paint(.white))
        let played: Int = context.playedCount(of: 10)
        let paint: Paint = context.progressPaint
        #expect(played == 5)
        #expect(Set(paint.colors) == [.black, .white])
        #expect(roundTrips(context, \.size, Size(width: 1, height: 1)))
        #expect(roundTrips(context, \.lane, full))
        #expect(roundTrips(context, \.playhead, Double?.none))
        #expect(roundTrips(context, \.color, Paint(.marker)))
        #expect(roundTrips(context, \.unplayedColor, Paint(.marker)))
        #expect(roundTrips(context, \.level, Double(0.25)))
        requireValue(Lane.self)
        requireSendable(StyleContext.self)
    }

    @Test func stylesOfOnesOwn() {
        let styles: [any WaveformStyle] = [MinimalStyle(), RingStyle()]
        #expect(styles.map(\.name) == ["minimal", "ring"])
        #expect(styles.map(\.layout) == [.linear, .ring(innerRadius: 0.5)])
        #expect(styles.map { $0.levelCount(for: size) } == [80, 7])
        #expect(styles[0].scene(for: StyleContext(size: size, lane: lane)).shapes.count == 1)
        requireValue(StyleLayout.self)
    }

    @Test func builtInStyles() {
        let styles: [any WaveformStyle] = [
            .bars, .mirroredBars, .dancingBars, .line, .dots, .circular, .scrubber, .classic, .wave,
        ]
        let names = "bars mirroredBars dancingBars line dots circular scrubber classic wave"
        #expect(styles.map(\.name).joined(separator: " ") == names)
        for style in styles {
            #expect(style.levelCount(for: size) > 0)
            #expect(!style.scene(for: StyleContext(size: size, lane: lane)).shapes.isEmpty)
        }
        let count: Int? = 9
        let optional: Double? = 0.25
        let number: Double = 0.25
        for bars: BarsStyle in [.bars, .mirroredBars, .dancingBars] {
            #expect(roundTrips(bars, \.count, count))
            #expect(roundTrips(bars, \.barWidth, optional))
            #expect(roundTrips(bars, \.spacing, optional))
            #expect(roundTrips(bars, \.cornerRadius, number))
        }
        #expect(roundTrips(LineStyle.line, \.count, count))
        #expect(roundTrips(LineStyle.line, \.thickness, number))
        #expect(roundTrips(DotsStyle.dots, \.count, count))
        #expect(roundTrips(DotsStyle.dots, \.dotSize, number))
        #expect(roundTrips(DotsStyle.dots, \.spacing, number))
        #expect(roundTrips(CircularStyle.circular, \.count, count))
        #expect(roundTrips(CircularStyle.circular, \.innerRadius, number))
        #expect(roundTrips(CircularStyle.circular, \.barWidth, optional))
        #expect(roundTrips(ScrubberStyle.scrubber, \.barWidth, number))
        #expect(roundTrips(ScrubberStyle.scrubber, \.spacing, number))
        #expect(roundTrips(ClassicStyle.classic, \.pixelRatio, number))
        let numbers: [WritableKeyPath<WaveStyle, Double>] = [
            \.strength, \.frequency, \.phase, \.layerOffset, \.layerPhase, \.period, \.time,
        ]
        for property in numbers { #expect(roundTrips(WaveStyle.wave, property, number)) }
        #expect(roundTrips(WaveStyle.wave, \.thickness, optional))
        #expect(roundTrips(WaveStyle.wave, \.tapers, false))
        #expect(roundTrips(WaveStyle.wave, \.fades, true))
        #expect(roundTrips(WaveStyle.wave, \.layers, Int(3)))
    }

    @Test func markersAndMovements() {
        let marker = Marker(start: 1)
        #expect(marker == Marker(start: 1, end: nil, color: .marker, label: ""))
        #expect(roundTrips(marker, \.start, Double(2)))
        #expect(roundTrips(marker, \.end, Double?(2)))
        #expect(roundTrips(marker, \.color, Color.black))
        #expect(roundTrips(marker, \.label, "A label"))
        let defaults: [Movement] = [.progress, .reactive(), .combined(), .idle()]
        #expect(
            defaults == [.progress, .reactive(boost: 1.5), .combined(boost: 1), .idle(time: 0)])
        requireValue(Marker.self)
        requireValue(Movement.self)
    }

    @Test func aPictureGivesAScene() {
        var picture = WaveformPicture(lanes: [lane])
        #expect(picture.style.name == "mirroredBars")
        #expect(picture.laneSize(of: 1) == Size(width: 800, height: 160))
        picture.style = MinimalStyle()
        #expect(picture.scene.shapes.count == 1)
        #expect(WaveformPicture(lanes: [lane], style: .bars, size: size).scene.size == size)
        #expect(roundTrips(picture, \.lanes, [lane, lane]))
        #expect(roundTrips(picture, \.size, size))
        #expect(roundTrips(picture, \.playhead, Double?(0.5)))
        #expect(roundTrips(picture, \.movement, Movement.idle()))
        #expect(roundTrips(picture, \.color, Paint(.black)))
        #expect(roundTrips(picture, \.unplayedColor, Paint(.black)))
        #expect(roundTrips(picture, \.background, Paint(.black)))
        #expect(roundTrips(picture, \.visibleRange, 1.0...2.0))
        #expect(roundTrips(picture, \.markers, [Marker(start: 1)]))
        #expect(roundTrips(picture, \.selection, ClosedRange<Double>?(1...2)))
        #expect(roundTrips(picture, \.showsAxis, true))
        #expect(roundTrips(picture, \.isRightToLeft, true))
        #expect(roundTrips(picture, \.title, "A title"))
        requireSendable(WaveformPicture.self)
    }
}
