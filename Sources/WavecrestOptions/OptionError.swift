/// An option that was refused: its value is wrong, or it does not fit with the other options.
package struct OptionError: Error, Equatable {
    /// The option at fault, in camelCase. An HTTP reply gives it as the member `option`.
    package let option: String
    /// The cause and the remedy.
    package let message: OptionMessage

    package init(_ option: String, _ message: OptionMessage) {
        self.option = option
        self.message = message
    }
}

/// Text that mentions options. It keeps their names apart from the words around them, so that
/// each front end can spell the names as its users type them.
///
///     let message: OptionMessage = "Raise \(option: "barWidth")."
///     message.text(naming: Spelling.query)  // "Raise barWidth."
///     message.text(naming: Spelling.flag)  // "Raise --bar-width."
package struct OptionMessage: Sendable, Equatable {
    fileprivate enum Part: Equatable {
        case words(String)
        case option(String)
    }

    fileprivate var parts: [Part]

    /// `naming` turns an option's camelCase name into what the reader would type.
    package func text(naming: (String) -> String) -> String {
        parts.map { part in
            switch part {
            case .words(let words): words
            case .option(let name): naming(name)
            }
        }.joined()
    }

    package static func + (first: OptionMessage, second: OptionMessage) -> OptionMessage {
        OptionMessage(parts: first.parts + second.parts)
    }
}

extension OptionMessage: ExpressibleByStringInterpolation {
    package struct StringInterpolation: StringInterpolationProtocol {
        fileprivate var parts: [Part] = []

        package init(literalCapacity: Int, interpolationCount: Int) {}

        package mutating func appendLiteral(_ words: String) { parts.append(.words(words)) }

        package mutating func appendInterpolation(_ value: some Any) {
            parts.append(.words("\(value)"))
        }

        package mutating func appendInterpolation(_ message: OptionMessage) {
            parts += message.parts
        }

        package mutating func appendInterpolation(option name: String) {
            parts.append(.option(name))
        }

        package mutating func appendInterpolation<Value>(option: Option<Value>) {
            parts.append(.option(option.name))
        }
    }

    package init(stringLiteral words: String) { parts = [.words(words)] }

    package init(stringInterpolation: StringInterpolation) { parts = stringInterpolation.parts }
}
