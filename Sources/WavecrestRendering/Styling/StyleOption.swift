import WavecrestOptions
import WavecrestText

/// An option that sets one property of a style.
///
/// An option named `glowWidth` becomes the query option `glowWidth`, the flag `--glow-width`, the
/// player attribute `glow-width`, a line of the help and of the API description, and a control in
/// the playground. Its default is the value that the property has in the style that you register.
///
///     var options: [StyleOption<Self>] {
///         [
///             .number("glowWidth", \.glowWidth, in: 0...50, "The width of the glow in points."),
///             .flag("grid", \.showsGrid, "Draws a grid behind the trace."),
///             .choice("cap", \.cap, ["round": .round, "flat": .flat], "The shape of the ends."),
///         ]
///     }
///
/// Each `name` is in camelCase, and each `help` is a sentence that leaves the default out. Styles
/// may share a name, but none may take that of a general option, such as `width` or `color`.
public struct StyleOption<Style> {
    private var description: StyleOptionDescription
    private let defaultValue: (Style) -> JSON?
    private let read: (Options, inout Style) throws(OptionError) -> Void

    private init<Value>(
        _ option: Option<Value>, slider: ClosedRange<Double>? = nil, usually usual: JSON? = nil,
        default defaultValue: @escaping (Style) -> JSON?,
        set: @escaping (inout Style, Value) -> Void
    ) {
        description = StyleOptionDescription(spec: option.spec, usualValue: usual, slider: slider)
        self.defaultValue = defaultValue
        read = { options, style throws(OptionError) in
            if let value = try options.value(option) { set(&style, value) }
        }
    }

    /// A number within `range`. `slider` is the useful part of it, which the playground offers.
    public static func number(
        _ name: String, _ property: WritableKeyPath<Style, Double>, in range: ClosedRange<Double>,
        slider: ClosedRange<Double>? = nil, _ help: String
    ) -> Self {
        Self(
            Option(name, .number(range), help), slider: slider,
            default: { .number($0[keyPath: property]) }, set: { $0[keyPath: property] = $1 })
    }

    /// A number that the style works out for itself when the property is nil. `usually` is what
    /// that comes to on a canvas of ordinary size, for the help and the playground.
    public static func number(
        _ name: String, _ property: WritableKeyPath<Style, Double?>, in range: ClosedRange<Double>,
        usually: Double?, slider: ClosedRange<Double>? = nil, _ help: String
    ) -> Self {
        Self(
            Option(name, .number(range), help), slider: slider,
            usually: usually.map { .number($0) },
            default: { $0[keyPath: property].map { .number($0) } },
            set: { $0[keyPath: property] = $1 })
    }

    /// A whole number within `range`. `slider` is the useful part of it, for the playground.
    public static func integer(
        _ name: String, _ property: WritableKeyPath<Style, Int>, in range: ClosedRange<Int>,
        slider: ClosedRange<Double>? = nil, _ help: String
    ) -> Self {
        Self(
            Option(name, .integer(range), help), slider: slider,
            default: { .integer($0[keyPath: property]) }, set: { $0[keyPath: property] = $1 })
    }

    /// True or false. Naming the option with no value sets it to true.
    public static func flag(
        _ name: String, _ property: WritableKeyPath<Style, Bool>, _ help: String
    ) -> Self {
        Self(
            Option(name, .flag, help),
            default: { .bool($0[keyPath: property]) }, set: { $0[keyPath: property] = $1 })
    }

    /// One of a few named values.
    public static func choice<Value: Equatable & Sendable>(
        _ name: String, _ property: WritableKeyPath<Style, Value>,
        _ choices: KeyValuePairs<String, Value>, _ help: String
    ) -> Self {
        Self(
            Option(name, .choice(choices.map { ($0.key, $0.value) }), help),
            default: { style in
                choices.first { $0.value == style[keyPath: property] }.map { .string($0.key) }
            },
            set: { $0[keyPath: property] = $1 })
    }

    /// The option `count`, which replaces the answer of the style's `levelCount(for:)`.
    public static var count: Self {
        var option = Self(StyleChoice.countOption, default: { _ in nil }, set: { _, _ in })
        option.description.replacesLevelCount = true
        return option
    }

    /// The option `count`, for a style that keeps it in a property. `usually` is what the style
    /// chooses on a canvas of ordinary size when the property is nil.
    public static func count(_ property: WritableKeyPath<Style, Int?>, usually: Int) -> Self {
        Self(
            StyleChoice.countOption, slider: 8...300, usually: .integer(usually),
            default: { $0[keyPath: property].map(JSON.integer) },
            set: { $0[keyPath: property] = $1 })
    }

    /// This option, refused when two others are given too, since they leave it without effect.
    ///
    ///     spacing.excluded(byBoth: "count", "barWidth", since: "the gaps take up the rest")
    public func excluded(byBoth one: String, _ other: String, since reason: String) -> Self {
        var option = self
        option.description.exclusion = (one, other, reason)
        return option
    }

    func description(for style: Style) -> StyleOptionDescription {
        var description = description
        description.defaultValue = defaultValue(style)
        return description
    }

    var replacesLevelCount: Bool { description.replacesLevelCount }

    func apply(_ options: Options, to style: inout Style) throws(OptionError) {
        try read(options, &style)
        let name = description.spec.name
        guard let (one, other, reason) = description.exclusion,
            [name, one, other].allSatisfy(options.contains(named:))
        else { return }
        throw OptionError(
            name,
            "\(option: name) has no effect with both \(option: one) and \(option: other), "
                + "since \(reason). Leave out one of the three.")
    }
}

/// What the help, the API description and the web pages need to know of one option of one style.
package struct StyleOptionDescription: Sendable {
    package let spec: OptionSpec
    /// Nil if the style works the value out for itself.
    package fileprivate(set) var defaultValue: JSON?
    /// What a value that the style works out usually comes to.
    package let usualValue: JSON?
    package let slider: ClosedRange<Double>?
    package fileprivate(set) var exclusion: (one: String, other: String, reason: String)?
    fileprivate var replacesLevelCount = false

    fileprivate init(spec: OptionSpec, usualValue: JSON?, slider: ClosedRange<Double>?) {
        self.spec = spec
        self.usualValue = usualValue
        self.slider = slider
    }
}

extension WaveformStyle {
    package var optionDescriptions: [StyleOptionDescription] {
        options.map { $0.description(for: self) }
    }
}
