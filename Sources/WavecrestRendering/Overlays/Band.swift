/// A tinted stretch of the picture, between two places from 0 to 1.
struct Band: Equatable {
    var start: Double
    var end: Double
    var color: Color

    /// Bands that look the same but do not overlap, so that a thousand regions cost one pass over
    /// the pixels and not a thousand.
    static func flattened(_ bands: [Band]) -> [Band] {
        let cuts = Set(bands.flatMap { [$0.start, $0.end] }).sorted()
        return zip(cuts, cuts.dropFirst()).compactMap { start, end in
            var red = 0.0
            var green = 0.0
            var blue = 0.0
            var alpha = 0.0
            // Blend from the topmost band downwards, and stop once the colour is opaque.
            for band in bands.reversed() where band.start <= start && end <= band.end {
                let share = (1 - alpha) * Double(band.color.alpha) / 255
                red += share * Double(band.color.red) / 255
                green += share * Double(band.color.green) / 255
                blue += share * Double(band.color.blue) / 255
                alpha += share
                if alpha > 0.999 { break }
            }
            guard alpha > 0 else { return nil }
            let color = Color(components: SIMD4(red / alpha, green / alpha, blue / alpha, alpha))
            return Band(start: start, end: end, color: color)
        }
    }
}
