/// Colours a waveform by the frequencies in it, in any style.
///
/// A style knows nothing of this. It is given other paints, and for `bands` it is drawn three
/// times, with lower levels each time. The player's features/tint.js follows the same rules.
package struct Tint: Sendable {
    package enum Kind: String, Sendable {
        /// Lows, mids and highs are three layers, from the outside in.
        case bands
        /// Each level has one colour, between those of the lows and the highs.
        case spectrum
    }

    /// Blue, magenta and gold stay apart in every kind of colour blindness, on light and on dark.
    /// No blend of two neighbours is grey, which would look unplayed.
    package static let standardColors = [0x2F7CF6, 0xDC267F, 0xF5A800].map(Color.init(rgb:))

    /// Most sound has far less energy in its highs than the ear gives them, so they count for more.
    private static let weights = SIMD3<Double>(1, 1.2, 3)
    /// A band with less of a level than this is left out of it.
    private static let leastShare = 0.05
    /// The number of colours that `spectrum` chooses from, less one.
    private static let spectrumSteps = 32.0
    /// How far an unplayed colour moves towards `unplayedColor`, and the opacity that it then has.
    private static let greying = 0.25
    private static let unplayedOpacity = 0.55

    package let kind: Kind
    /// For the lows, the mids and the highs.
    package let colors: [Color]
    /// For each lane and each of its levels, the RMS of the three bands.
    package var levels: [[SIMD3<Float>]] = []

    package init(kind: Kind, colors: [Color]) {
        self.kind = kind
        self.colors = colors
    }

    /// Draws the lane with this index. What lies beyond the playhead is greyer and paler.
    func shapes(of style: any WaveformStyle, in context: StyleContext, lane: Int) -> [Shape] {
        let layers = layers(of: style, in: context, lane: lane)
        let grey = context.unplayedColor.colors[0].opaque
        // Each side is drawn with the other one clear.
        func side(played: Bool) -> [Shape] {
            layers.flatMap { layer, colors in
                let shown = played ? colors : colors.map { $0.mixed(with: grey, by: Self.greying) }
                let clear = shown.map { $0.opacity(0) }
                let colored = layer.colored(
                    played: played ? shown : clear, unplayed: played ? clear : shown)
                return style.scene(for: colored).layers
            }
        }
        let playhead = context.playhead ?? 1
        let played = playhead > 0 ? side(played: true) : []
        guard playhead < 1 else { return played }
        // The layers fade as one, or each would show through the next.
        return [Shape(kind: .group(side(played: false), opacity: Self.unplayedOpacity))] + played
    }

    /// What to draw, from back to front, with the colour of each level.
    private func layers(of style: any WaveformStyle, in context: StyleContext, lane: Int)
        -> [(context: StyleContext, colors: [Color])]
    {
        var shares = levels[lane].map(Self.shares)
        var heights = context.lane.amplitudes.map { $0 * context.size.height }
        if style.needs.followsSound {
            // Such a style shows one moment, so all of it takes the colours of that moment.
            let moment = context.lane.index(at: context.playhead)
            shares = Array(repeating: shares[moment], count: shares.count)
            heights = Array(repeating: heights[moment], count: heights.count)
        }
        // A line through single samples has no thickness to divide into layers.
        let isTrace =
            style.needs.levels == .extremes && shares.count < style.levelCount(for: context.size)
        let isLayered = kind == .bands && !isTrace
        return (0..<(isLayered ? 3 : 1)).map { band in
            let factors = shares.map { Self.reach(of: band, $0) }
            var layer = context
            layer.lane = context.lane.shrunk(by: factors)
            layer.level *= factors[0]
            let colors = zip(shares, heights).map {
                isLayered ? color(of: band, $0, height: $1) : blend($0)
            }
            return (layer, colors)
        }
    }

    /// How the three bands share a level. The parts add up to 1. Silence counts as low.
    private static func shares(_ levels: SIMD3<Float>) -> SIMD3<Double> {
        let weighted = SIMD3<Double>(levels) * weights
        return weighted.sum() > 1e-5 ? weighted / weighted.sum() : SIMD3(1, 0, 0)
    }

    /// The part of a level that a layer covers: its own share, and those of the layers inside it.
    private static func reach(of band: Int, _ shares: SIMD3<Double>) -> Double {
        (0..<band).reduce(1) { $0 - shares[$1] }
    }

    /// A style gives every bar a least size, so a layer shows even where its band is silent. There
    /// it takes the colour of a band that is present: the next one outwards, or else inwards.
    private func color(of band: Int, _ shares: SIMD3<Double>, height: Double) -> Color {
        func isPresent(_ band: Int) -> Bool {
            shares[band] == shares.max()
                || shares[band] >= Self.leastShare && shares[band] * height >= 1
        }
        return colors[(0...band).last(where: isPresent) ?? (band..<3).first(where: isPresent) ?? 0]
    }

    /// The colour at the centre of the energy, where the lows are at 0 and the highs at 2.
    private func blend(_ shares: SIMD3<Double>) -> Color {
        let energies = shares * shares
        let centre = (energies.y + 2 * energies.z) / energies.sum()
        let place = (centre / 2 * Self.spectrumSteps).rounded() / Self.spectrumSteps * 2
        let lower = place < 1 ? 0 : 1
        return colors[lower].mixed(with: colors[lower + 1], by: place - Double(lower))
    }
}

extension StyleContext {
    /// This context with a colour for each level, on each side of the playhead.
    fileprivate func colored(played: [Color], unplayed: [Color]) -> StyleContext {
        var context = self
        context.levelColors = (played, unplayed)
        context.color = Paint(cells: played)
        context.unplayedColor = Paint(cells: unplayed)
        return context
    }
}

extension Lane {
    /// A copy in which each level has a part of its height. The extremes move towards each other,
    /// and all between them counts as their RMS, so that a layer is one solid colour.
    fileprivate func shrunk(by factors: [Double]) -> Lane {
        let insets = factors.indices.map { (maxima[$0] - minima[$0]) * (1 - factors[$0]) / 2 }
        return Lane(
            amplitudes: zip(amplitudes, factors).map(*), minima: zip(minima, insets).map(+),
            maxima: zip(maxima, insets).map(-), rms: factors.map { _ in 1 })
    }
}
