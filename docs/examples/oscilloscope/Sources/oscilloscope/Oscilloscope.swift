import WavecrestRendering

/// A glowing trace on a graticule.
struct Oscilloscope: WaveformStyle {
    let name = "oscilloscope"

    func scene(for context: StyleContext) -> Scene {
        let (size, lane) = (context.size, context.lane)
        let step = size.width / Double(lane.maxima.count)
        var trace = Path()
        for (index, (low, high)) in zip(lane.minima, lane.maxima).enumerated() {
            let x = (Double(index) + 0.5) * step
            let sample = high > -low ? high : low
            trace.addLine(to: Point(x: x, y: (0.5 - 0.45 * sample) * size.height))
        }
        let graticule = (1..<10).flatMap { line in
            let share = Double(line) / 10
            return [
                Rect(x: (share * size.width).rounded(), y: 0, width: 1, height: size.height),
                Rect(x: 0, y: (share * size.height).rounded(), width: size.width, height: 1),
            ]
        }
        return Scene(
            size: size,
            shapes: [
                .rectangles(graticule, paint: context.color.opacity(0.15)),
                .stroke(trace, width: 7, paint: context.progressPaint.opacity(0.2)),
                .stroke(trace, width: 1.5, paint: context.progressPaint),
            ])
    }
}
