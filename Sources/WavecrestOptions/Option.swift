/// One row of a table of options: all that the help and the API description say about an option.
package struct OptionSpec: Sendable, Equatable {
    /// In camelCase, as in a query.
    package let name: String
    package let help: String
    package let schema: Schema
    package let isRepeatable: Bool

    package init(name: String, help: String, schema: Schema, isRepeatable: Bool = false) {
        self.name = name
        self.help = help
        self.schema = schema
        self.isRepeatable = isRepeatable
    }

    package enum Schema: Sendable, Equatable {
        case flag
        case integer(ClosedRange<Int>)
        case number(ClosedRange<Double>)
        case choice([String])
        /// Text of some form, with a placeholder for it such as `TIME`, and an example.
        case text(String, example: String)
    }
}

/// An option whose text is parsed into a `Value`. List its `spec` in a table, and read it from
/// `Options`:
///
///     let bands = Option("bands", .integer(1...512), "The number of bands. Default 32.")
///     let count = try options.value(bands) ?? 32
package struct Option<Value>: Sendable {
    package let spec: OptionSpec
    package let kind: ValueKind<Value>

    /// `help` is a sentence or two that ends with the default.
    package init(_ name: String, _ kind: ValueKind<Value>, _ help: String, repeatable: Bool = false)
    {
        spec = OptionSpec(name: name, help: help, schema: kind.schema, isRepeatable: repeatable)
        self.kind = kind
    }

    package var name: String { spec.name }

    package func error(_ message: OptionMessage) -> OptionError { OptionError(name, message) }
}

extension [OptionSpec] {
    /// The option of this name, ignoring case, `-` and `_`: `bar-width` finds `barWidth`.
    package func named(_ name: String) -> OptionSpec? {
        if let exact = first(where: { $0.name == name }) { return exact }
        let folded = Spelling.folded(name)
        return first { $0.name.lowercased() == folded }
    }
}
