import WavecrestRendering

/// The lowest and the highest samples as glowing traces on a graticule.
struct Oscilloscope: WaveformStyle {
    let name = "oscilloscope"
    var glow = 7.0

    var options: [StyleOption<Self>] {
        [.count, .number("glow", \.glow, in: 0...40, "The width of the glow in points.")]
    }

    func scene(for context: StyleContext) -> Scene {
        let (size, lane) = (context.size, context.lane)
        let step = size.width / Double(lane.maxima.count)
        var trace = Path()
        for samples in [lane.minima, lane.maxima] {
            for (index, sample) in samples.enumerated() {
                let point = Point(
                    x: (Double(index) + 0.5) * step, y: (0.5 - 0.45 * sample) * size.height)
                if index == 0 { trace.move(to: point) } else { trace.addLine(to: point) }
            }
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
                .stroke(trace, width: glow, paint: context.progressPaint.opacity(0.2)),
                .stroke(trace, width: 1.5, paint: context.progressPaint),
            ])
    }

    /// For the player: a simpler drawing, of the level above and below the midline.
    let playerScript: String? = """
        export default ({ count = 200, glow }, frame) => ({
          count,
          continuous: true,
          draw(pen, lane) {
            for (const side of [-1, 1]) {
              for (let i = 0; i < count; i++) {
                const x = ((i + 0.5) * frame.width) / count;
                const y = (0.5 + 0.45 * side * frame.lanes[lane][i]) * frame.laneHeight;
                if (i === 0) pen.moveTo(x, y);
                else pen.lineTo(x, y);
              }
            }
            pen.lineWidth = 1.5;
            pen.stroke();
            pen.lineWidth = glow;
            pen.globalAlpha = 0.2;
            if (glow) pen.stroke();
          },
        });
        """
}
