import WavecrestDecoding
import WavecrestRendering
import WavecrestSignal

/// A spectrogram as an image, with time below it, frequency to its left and a legend to its right.
struct SpectrogramPicture: Sendable {
    static let smallestWithAxis = Size(width: 200, height: 48)

    /// The margins are fixed, since the columns are measured before the labels are known.
    private static let leftMargin = 58.0
    private static let rightMargin = 68.0

    let size: Size
    let pixelsPerPoint: Double
    let levels: DecibelRange
    let palette: Palette
    /// The colour of the axes; nil for none.
    let ink: Color?

    var columnCount: Int { max(Int((plot.width * pixelsPerPoint).rounded()), 1) }
    var rowCount: Int { max(Int((plot.height * pixelsPerPoint).rounded()), 1) }

    private var plot: Rect {
        ink == nil
            ? Rect(size)
            : Rect(
                x: Self.leftMargin, y: 0, width: size.width - Self.leftMargin - Self.rightMargin,
                height: size.height - Axis.height)
    }

    func shapes(of result: SpectrogramRequest.Result) -> [Shape] {
        let colors = palette.colors
        let rows = (0..<rowCount).reversed().map {
            (0..<result.spectrogram.bandCount).part($0, of: rowCount)
        }
        let image = IndexedImage(
            width: columnCount, height: rowCount,
            indices: result.spectrogram.shades(rows: rows, from: levels.floor, to: levels.ceiling),
            palette: colors)
        guard let ink else { return [.image(image, in: plot)] }

        let legend = Rect(x: plot.maxX + 8, y: plot.y, width: 10, height: plot.height)
        let ramp = IndexedImage(
            width: 1, height: 256, indices: (0...255).reversed(), palette: colors)
        let times = Tick.times(
            from: result.info.seconds(result.frames.lowerBound),
            to: result.info.seconds(result.frames.upperBound), width: plot.width)
        let frequencies = Tick.frequencies(of: result.plan.bands, length: plot.height, spacing: 18)
        return [.image(image, in: plot), .image(ramp, in: legend)]
            + Axis.horizontal(times, below: plot, color: ink)
            + Axis.vertical(frequencies, beside: plot, color: ink)
            + Axis.vertical(
                Tick.decibels(in: levels, length: plot.height), beside: legend, onRight: true,
                color: ink)
    }
}
