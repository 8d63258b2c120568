import WavecrestOptions
import WavecrestRendering
import WavecrestWaveform

/// A picture as audiowaveform draws it: one column of pixels for each point, with no smoothing.
struct AudiowaveformPicture {
    private typealias Flags = AudiowaveformFlags

    struct Colors: Sendable {
        var background: Color
        var border: Color
        var labels: Color
        /// They repeat if there are more lanes.
        var lanes: [Color]

        static let audacity = Colors(
            background: Color(rgb: 0xD6D6D6), border: .black, labels: .black,
            lanes: [Color(rgb: 0x3F4D9B)])
        static let audition = Colors(
            background: Color(rgb: 0x003F22), border: Color(rgb: 0x9D9D9D),
            labels: Color(rgb: 0xBEBEBE), lanes: [Color(rgb: 0x86FCC7)])
    }

    private struct Bars {
        let width: Int
        let gap: Int
        let isRounded: Bool
    }

    /// The rows of pixels that one lane is drawn in.
    private struct Strip {
        let bottom: Int
        let height: Int
        let gain: Double

        func row(of sample: Int) -> Int {
            bottom - (Int(Int16(sample, times: gain)) + 32768) * height / 65536
        }
    }

    private let width: Int
    private let height: Int
    private let start: Double
    private let hasAxis: Bool
    private let gain: Automatic<Double>
    private var colors: Colors
    private var bars: Bars?

    init(_ options: Options, maxPixels: Int) throws {
        width = try options.value(Flags.width) ?? 800
        height = try options.value(Flags.height) ?? 250
        start = try options.value(Flags.start) ?? 0
        hasAxis = !options.contains(Flags.noAxisLabels)
        gain = try options.value(Flags.amplitudeScale) ?? .fixed(1)
        colors = try options.value(Flags.colors) ?? .audacity
        try options.update(&colors.background, from: Flags.backgroundColor)
        try options.update(&colors.border, from: Flags.borderColor)
        try options.update(&colors.labels, from: Flags.axisLabelColor)
        try options.update(&colors.lanes, from: Flags.waveformColor)
        if try options.value(Flags.waveformStyle) == true {
            bars = Bars(
                width: try options.value(Flags.barWidth) ?? 8,
                gap: try options.value(Flags.barGap) ?? 4,
                isRounded: try options.value(Flags.barStyle) ?? false)
        }
        guard width * height <= maxPixels else {
            throw Failure.usage(
                "\(width) × \(height) is more than \(maxPixels) pixels. Raise WAVECREST_MAX_PIXELS."
            )
        }
    }

    func png(of points: PeakPoints) throws -> [UInt8] {
        guard points.count > 0 else { throw Failure.unreadable("The input holds no samples.") }
        let first = points.pixels(inSeconds: start)
        let shown = (first..<first + width).clamped(to: 0..<points.count)
        let gain =
            if case .fixed(let factor) = gain { factor } else { points.gainToFullScale(shown) }

        var bitmap = Bitmap(width: width, height: height, background: colors.background)
        let margin = hasAxis ? 1 : 0
        // Each lane has one row more than its share, and the last has the rows that are left.
        let pitch = (height - 2 * margin) / points.laneCount + 1
        for lane in 0..<points.laneCount {
            let top = margin + lane * pitch
            let end = lane == points.laneCount - 1 ? height - margin : top + pitch
            let strip = Strip(bottom: end - 1, height: end - top, gain: gain)
            bitmap.use(colors.lanes[lane % colors.lanes.count])
            if let bars {
                draw(bars, of: points, lane: lane, from: first, in: strip, on: &bitmap)
                continue
            }
            for point in shown {
                let (low, high) = points.extremes(of: point..<point + 1, lane: lane)
                let x = point - first
                bitmap.fill(x: x...x, between: strip.row(of: Int(high)), strip.row(of: Int(low)))
            }
        }
        if hasAxis { drawAxis(of: points, on: &bitmap) }
        // A translucent colour is in the palette even if it is not drawn, and gives the PNG alpha.
        for color in [colors.border, colors.labels] + colors.lanes { bitmap.use(color) }
        return try bitmap.png()
    }

    /// Bars lie on a grid from the audio's start, and each also measures the gap that follows it.
    private func draw(
        _ bars: Bars, of points: PeakPoints, lane: Int, from first: Int, in strip: Strip,
        on bitmap: inout Bitmap
    ) {
        let pitch = bars.width + bars.gap
        let isRounded = bars.isRounded && bars.width > 2 && strip.height > 2
        let radius = isRounded ? bars.width / (bars.width > 4 ? 4 : 2) : 0
        for point in stride(
            from: first - first % pitch, to: min(first + width, points.count), by: pitch)
        {
            let (low, high) = points.extremes(
                of: point..<min(point + pitch, points.count), lane: lane)
            let peak = min(max(abs(Int(low)), abs(Int(high))), 32767)
            let top = strip.row(of: peak)
            let bottom = strip.row(of: -peak)
            guard top != bottom else { continue }
            let left = point - first
            let right = left + bars.width - 1
            bitmap.fill(x: left...right, between: top + radius, bottom - radius)
            for depth in 0..<min(radius, height) {
                let rise = radius - depth
                let inset =
                    radius - Int(Double(max(radius * radius - rise * rise - 1, 0)).squareRoot())
                let columns = min(left + inset, right - inset)...max(left + inset, right - inset)
                for y in [top + depth, bottom - depth] { bitmap.fill(x: columns, between: y, y) }
            }
        }
    }

    /// A frame, and ticks with times at round seconds that lie at least 60 pixels apart.
    private func drawAxis(of points: PeakPoints, on bitmap: inout Bitmap) {
        bitmap.use(colors.border)
        for x in [0, width - 1] { bitmap.fill(x: x...x, between: 0, height - 1) }
        for y in [0, height - 1] { bitmap.fill(x: 0...width - 1, between: y, y) }

        let steps = sequence(first: 1) { $0 * 60 }.lazy.flatMap { unit in
            [1, 2, 5, 10, 20, 30].map { $0 * unit }
        }
        guard let step = steps.first(where: { points.pixels(inSeconds: Double($0)) >= 60 }) else {
            return
        }
        let firstTime = (Int(start.rounded(.up)) + step - 1) / step * step
        let firstX = points.pixels(inSeconds: Double(firstTime) - start)
        for time in stride(from: firstTime, to: .max, by: step) {
            let x = firstX + (time - firstTime) * points.sampleRate / points.samplesPerPixel
            guard x < width else { return }
            bitmap.use(colors.border)
            bitmap.fill(x: x...x, between: 0, 10)
            bitmap.fill(x: x...x, between: height - 11, height - 1)
            bitmap.use(colors.labels)
            bitmap.write(time: time, center: x, top: height - 22)
        }
    }
}

extension PeakPoints {
    fileprivate func pixels(inSeconds seconds: Double) -> Int {
        Int(seconds * Double(sampleRate) / Double(samplesPerPixel))
    }
}
