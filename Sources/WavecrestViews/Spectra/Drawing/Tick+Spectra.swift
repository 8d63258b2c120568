import Glibc
import WavecrestRendering
import WavecrestSignal
import WavecrestText

extension Tick {
    /// Round frequencies along an axis `length` long, with labels at least `spacing` apart.
    static func frequencies(of bands: FrequencyBands, length: Double, spacing: Double) -> [Tick] {
        let range = bands.range
        func tick(_ frequency: Double) -> Tick {
            let isKilo = frequency >= 1000 && frequency.remainder(dividingBy: 100) == 0
            return Tick(
                place: bands.scale.position(of: frequency, in: range),
                label: JSON.number(isKilo ? frequency / 1000 : frequency).text
                    + (isKilo ? " kHz" : " Hz"))
        }
        guard bands.scale != .linear, range.upperBound > 10 * range.lowerBound,
            bands.scale == .logarithmic || range.upperBound > 2000
        else {
            // Steps are closest at the top of the axis.
            let top = bands.scale.frequency(at: 1 - spacing / length, in: range)
            return multiples(in: range, atLeast: range.upperBound - top).map(tick)
        }
        let decades = (-3...7).map { pow(10, Double($0)) }.filter {
            bands.scale == .logarithmic || $0 >= 100
        }
        // Label the roundest numbers first (1, then 5, then 2…), and the others where room is left.
        var ticks: [Tick] = []
        for digit in [1.0, 5, 2, 3, 7, 4, 6, 8, 9] {
            for decade in decades where range.contains(digit * decade) {
                var next = tick(digit * decade)
                let near = ticks.filter { abs($0.place - next.place) * length < spacing }
                if near.contains(where: { abs($0.place - next.place) * length < 3 }) { continue }
                if near.contains(where: { !$0.label.isEmpty }) { next.label = "" }
                ticks.append(next)
            }
        }
        return ticks
    }

    /// Round levels along a vertical axis `length` long.
    static func decibels(in range: DecibelRange, length: Double) -> [Tick] {
        let least = (range.ceiling - range.floor) * 20 / length
        return multiples(in: range.floor...range.ceiling, atLeast: least).map {
            Tick(place: range.share(of: $0), label: "\(JSON.number($0).text) dB")
        }
    }

    /// The multiples of the smallest step of 1, 2 or 5 times a power of ten that is long enough.
    private static func multiples(in range: ClosedRange<Double>, atLeast least: Double) -> [Double]
    {
        guard least > 1e-6, least.isFinite else { return [] }
        let decade = pow(10, log10(least).rounded(.down))
        let step = decade * ([1, 2, 5].first { $0 * decade >= least } ?? 10)
        let first = range.lowerBound / step - 1e-9
        let last = range.upperBound / step + 1e-9
        return stride(from: first.rounded(.up), through: last, by: 1).map { $0 * step }
    }
}
