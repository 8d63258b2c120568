import WavecrestText

/// The options that someone gave, from a query or from flags.
///
/// It records which options the program reads. `requireAllRead` then refuses any that was given but
/// never read, such as `dotSize` with `style=bars`, so that no option is silently ignored.
package final class Options {
    package typealias Pair = (name: String, value: String)

    /// In the order given, with each name spelt as in the table.
    package let given: [Pair]
    private let owner: String
    /// The names that have been read so far, whether or not those options were given.
    package private(set) var read: Set<String> = []
    private var circumstances: [OptionMessage] = []

    /// `owner` is the view or command that takes the options, as messages should name it.
    package init(_ pairs: [Pair], table: [OptionSpec], owner: String) throws(OptionError) {
        var given: [Pair] = []
        var seen: Set<String> = []
        for (name, value) in pairs {
            guard let spec = table.named(name) else {
                throw Self.unknown(name, in: table, owner: owner)
            }
            guard seen.insert(spec.name).inserted || spec.isRepeatable else {
                throw OptionError(spec.name, "\(option: spec.name) is given twice. Keep one.")
            }
            given.append((spec.name, value.trimmed))
        }
        self.given = given
        self.owner = owner
    }

    /// The error for a name that is not in `table`. `hint` is added to its message.
    package static func unknown(
        _ name: String, in table: [OptionSpec], owner: String, hint: OptionMessage? = nil
    ) -> OptionError {
        let remedy = Spelling.nearest(to: name, among: table.map(\.name)).map {
            nearest -> OptionMessage in
            "The nearest is \(option: nearest)."
        }
        let otherwise: OptionMessage =
            table.isEmpty ? "It takes none." : "/openapi.yaml lists those that it has."
        let message: OptionMessage =
            "\(owner) has no option \(quoted(name)). \(remedy ?? otherwise)"
        return OptionError(String(name.prefix(60)), hint.map { "\(message) \($0)" } ?? message)
    }

    package func value<Value>(_ option: Option<Value>) throws(OptionError) -> Value? {
        try values(option).first
    }

    package func values<Value>(_ option: Option<Value>) throws(OptionError) -> [Value] {
        read.insert(option.name)
        return try peek(option)
    }

    /// Replaces a default with the option's value, if that was given.
    package func update<Value>(_ setting: inout Value, from option: Option<Value>)
        throws(OptionError)
    {
        setting = try value(option) ?? setting
    }

    /// The option's values, without recording it as read.
    package func peek<Value>(_ option: Option<Value>) throws(OptionError) -> [Value] {
        try given.filter { $0.name == option.name }.map { pair throws(OptionError) in
            if let value = option.kind.parse(pair.value) { return value }
            throw option.error(
                "\(option: option) must be \(option.kind.expected), not \(quoted(pair.value)).")
        }
    }

    /// Whether the option was given. This does not record it as read.
    package func contains<Value>(_ option: Option<Value>) -> Bool {
        contains(named: option.name)
    }

    package func contains(named name: String) -> Bool { given.contains { $0.name == name } }

    /// Refuses two options that say the same thing in different ways.
    package func requireNotBoth<One, Other>(_ one: Option<One>, _ other: Option<Other>)
        throws(OptionError)
    {
        guard contains(one) && contains(other) else { return }
        throw other.error("\(option: one) and \(option: other) cannot be given together. Keep one.")
    }

    /// Records a choice, such as `style=dots`, that may leave other options without effect.
    /// `requireAllRead` mentions it in its message.
    package func note(_ circumstance: OptionMessage) {
        if !circumstances.contains(circumstance) { circumstances.append(circumstance) }
    }

    /// The given options that have been read so far.
    package var used: [Pair] { given.filter { read.contains($0.name) } }

    package func requireAllRead() throws(OptionError) {
        guard let name = given.first(where: { !read.contains($0.name) })?.name else { return }
        let setting = circumstances.enumerated().reduce("" as OptionMessage) {
            "\($0)\($1.offset == 0 ? " with" : ",") \($1.element)"
        }
        throw OptionError(
            name, "\(option: name) has no effect on \(owner)\(setting). Leave it out.")
    }
}
