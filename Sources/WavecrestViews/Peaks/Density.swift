import WavecrestOptions
import WavecrestWaveform

/// How many buckets a range is cut into.
enum Density: Sendable {
    case count(Int)
    case perSecond(Double)

    static let countOption = Option(
        "count", .integer(1...ReplyLimits.buckets),
        "The number of buckets. Default 200, or 8000 for wavesurfer.")
    static let perSecondOption = Option(
        "perSecond", .number(0.001...1_000_000),
        "Buckets a second, in place of count. They do not drift.")

    init(_ options: Options, defaultCount: Int) throws(OptionError) {
        try options.requireNotBoth(Self.countOption, Self.perSecondOption)
        if let rate = try options.value(Self.perSecondOption) {
            options.note("\(option: Self.perSecondOption)")
            self = .perSecond(rate)
        } else {
            self = .count(try options.value(Self.countOption) ?? defaultCount)
        }
    }

    var optionName: String {
        if case .count = self { Self.countOption.name } else { Self.perSecondOption.name }
    }

    func buckets(_ range: Range<Int>, sampleRate: Int) throws(OptionError) -> Buckets {
        switch self {
        case .count(let count): return Buckets(range, count: count)
        case .perSecond(let rate):
            let width = Buckets.Width(
                frames: sampleRate * 1_000_000_000, parts: Int((rate * 1e9).rounded()))
            let buckets = Buckets(range, width: width)
            try ReplyLimits.require(
                numbers: buckets.count, blaming: optionName, limit: ReplyLimits.buckets,
                unit: "buckets")
            return buckets
        }
    }
}
