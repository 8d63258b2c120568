import WavecrestOptions
import WavecrestText

/// The styles that a program offers, and one table of all their options.
package struct StyleTable: Sendable {
    private static let builtIn = StyleTable(of: builtInStyles)

    package let styles: [any WaveformStyle]
    /// One row for each name, however many styles declare it.
    package let options: [OptionSpec]

    /// The built-in styles and a user's own. One of the user's replaces a style of the same name.
    package static func builtIn(adding own: [any WaveformStyle]) -> StyleTable {
        guard !own.isEmpty else { return builtIn }
        var styles = builtInStyles
        for style in own {
            styles.removeAll { Spelling.folded($0.name) == Spelling.folded(style.name) }
            styles.append(style)
        }
        return StyleTable(of: styles)
    }

    package init(of styles: [any WaveformStyle]) {
        self.styles = styles
        let uses = styles.flatMap { style in
            style.optionDescriptions.map { Use(style: style.name, option: $0) }
        }
        options = uses.grouped(by: \.option.spec.name).map { name, uses in
            OptionSpec(
                name: name, help: Self.help(of: uses, namingStyles: styles.count > 1),
                schema: uses.dropFirst().reduce(uses[0].option.spec.schema) {
                    $0.widened(toAllow: $1.option.spec.schema)
                })
        }
    }

    /// One style's declaration of an option.
    private struct Use {
        let style: String
        let option: StyleOptionDescription

        var defaultText: String {
            (option.defaultValue ?? option.usualValue).map { $0.asString ?? $0.text } ?? "automatic"
        }
    }

    /// For example, "Points between bars. Default 2 for bars, scrubber; 4 for dots."
    private static func help(of uses: [Use], namingStyles: Bool) -> String {
        uses.grouped(by: \.option.spec.help).map { meaning, uses in
            let defaults = uses.grouped(by: \.defaultText).map { value, uses in
                namingStyles ? "\(value) for \(uses.map(\.style).joined(separator: ", "))" : value
            }
            return "\(meaning) Default \(defaults.joined(separator: "; "))."
        }.joined(separator: " ")
    }
}

extension OptionSpec.Schema {
    /// A schema that allows the values of both. Each style still checks a value against its own.
    fileprivate func widened(toAllow other: Self) -> Self {
        func hull<Bound>(_ one: ClosedRange<Bound>, _ other: ClosedRange<Bound>) -> ClosedRange<
            Bound
        > {
            min(one.lowerBound, other.lowerBound)...max(one.upperBound, other.upperBound)
        }
        return switch (self, other) {
        case _ where self == other: self
        case (.integer(let one), .integer(let other)): .integer(hull(one, other))
        case (.number(let one), .number(let other)): .number(hull(one, other))
        case (.choice(let one), .choice(let other)):
            .choice(one + other.filter { !one.contains($0) })
        default: .text("VALUE", example: "1")
        }
    }
}

extension Array {
    /// The elements that share each key, in the order in which the keys first appear.
    fileprivate func grouped(by key: (Element) -> String) -> [(key: String, elements: [Element])] {
        var groups: [(key: String, elements: [Element])] = []
        for element in self {
            let key = key(element)
            if let index = groups.firstIndex(where: { $0.key == key }) {
                groups[index].elements.append(element)
            } else {
                groups.append((key, [element]))
            }
        }
        return groups
    }
}
