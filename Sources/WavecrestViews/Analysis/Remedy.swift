import WavecrestText

/// Says what would mend a failed check.
enum Remedy {
    /// The gains in dB that one level's limit allows: from `gain` up for a minimum, and from `gain`
    /// down for a maximum.
    private struct Demand {
        let figure: Figure
        let isMinimum: Bool
        let gain: Double
    }

    /// For a limit that no gain mends. Nil for a level: see `gain(for:samplePeak:)`.
    static func text(for rule: Limit, limit: Double, actual: Double?) -> String? {
        let figure = rule.figure
        let wanted = figure.text(limit)
        if figure == .bitDepth { return "Export it from the master, losslessly with \(wanted)." }
        if figure == .bitRate { return "Encode it from the master at \(wanted)." }
        guard let actual else { return nil }
        // Rounded up to the hundredth, so that following the advice is enough.
        let gap = figure.text((abs(actual - limit) * 100 - 1e-6).rounded(.up) / 100)
        let isShort = actual < limit
        return switch figure {
        case .duration: isShort ? "Lengthen it by \(gap)." : "Shorten it by \(gap), or split it."
        case .sampleRate: "Resample it to \(wanted)."
        case .channelCount: "Export it with \(wanted) channel\(limit == 1 ? "" : "s")."
        case .loudnessRange:
            isShort ? "Compress it less." : "Even out its loud and quiet passages by \(gap)."
        case .dcOffset: "Remove the offset with a high-pass filter."
        case .clippedSamples: "Lower the level before the stage that clips, and export it again."
        case .leadingRoomTone where isShort: "Add \(gap) of room tone at the start."
        case .trailingRoomTone where isShort: "Add \(gap) of room tone at the end."
        case .leadingSilence, .leadingRoomTone: "Trim \(gap) from the start."
        case .trailingSilence, .trailingRoomTone: "Trim \(gap) from the end."
        case .longestSilence: "Shorten each such silence to \(wanted)."
        default: nil
        }
    }

    /// The one change of gain after which all the levels would pass, or why there is none.
    static func gain(for verdicts: [Verdict], samplePeak: Double?) -> String {
        let demands = verdicts.compactMap { verdict -> Demand? in
            guard case .figure(let rule, let limit, let actual?) = verdict.comparison,
                rule.figure.followsGain
            else { return nil }
            let gain = ((limit - actual) * 1e6).rounded() / 1e6
            return Demand(figure: rule.figure, isMinimum: rule.bound == .least, gain: gain)
        }
        let floor = demands.filter(\.isMinimum).max { $0.gain < $1.gain }
        let ceiling = demands.filter { !$0.isMinimum }.min { $0.gain < $1.gain }
        if let floor, let ceiling, floor.gain > ceiling.gain { return conflict(floor, ceiling) }
        if floor == nil, ceiling?.figure == .noiseFloor, let ceiling {
            return "Reduce the noise by \(decibels(-ceiling.gain))."
        }

        let allowed = (floor?.gain ?? -.infinity)...(ceiling?.gain ?? .infinity)
        // A level that fails its window is aimed at the middle, which leaves room for encoding.
        let window = [Figure.loudness, .rms, .shortClipPeak]
            .map { figure in demands.filter { $0.figure == figure }.map(\.gain) }
            .first { $0.count == 2 && $0[0] * $0[1] > 0 }
        let aim = window.map { ($0[0] + $0[1]) / 2 } ?? 0
        let exact = min(max(aim, allowed.lowerBound), allowed.upperBound)
        let roundings: [FloatingPointRoundingRule] = [.toNearestOrAwayFromZero, .up, .down]
        let gain = roundings.map { (exact * 10).rounded($0) / 10 }.first(where: allowed.contains)
        guard exact > 0 else { return "Lower it by \(decibels(-(gain ?? exact)))." }
        let wouldClip = (samplePeak ?? -.infinity) + (gain ?? exact) > 0
        return "Raise it by \(decibels(gain ?? exact))"
            + (wouldClip ? ", with a limiter, since its peaks would clip." : ".")
    }

    private static func conflict(_ floor: Demand, _ ceiling: Demand) -> String {
        func signed(_ gain: Double) -> String { (gain > 0 ? "+" : "") + decibels(gain) }
        let gap = decibels(floor.gain - ceiling.gain)
        let cure =
            switch ceiling.figure {
            case .noiseFloor: "Reduce the noise by \(gap)"
            case .truePeak, .samplePeak, .shortClipPeak: "Take \(gap) off the peaks with a limiter"
            default: "Compress the loudest passages by \(gap)"
            }
        return "No gain can meet both \(floor.figure.noun) and \(ceiling.figure.noun): "
            + "one needs at least \(signed(floor.gain)), and the other at most "
            + "\(signed(ceiling.gain)). \(cure), then set the level."
    }

    private static func decibels(_ gain: Double) -> String {
        JSON.number(gain, decimals: 2).text + " dB"
    }
}
