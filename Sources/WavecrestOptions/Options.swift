import WavecrestText

/// The options that someone gave, from a query or from flags.
///
/// It notes which ones are read, so that one that would change nothing is refused and never
/// silently ignored.
package final class Options {
    package typealias Pair = (name: String, value: String)

    /// Under their names in the table, in the order given.
    package let given: [Pair]
    private let owner: String
    private var read: Set<String> = []
    private var circumstances: [String] = []

    /// `owner` names what takes the options, for messages.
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
        (self.given, self.owner) = (given, owner)
    }

    /// The error for a name that is not in `table`. `hint` is a sentence more.
    package static func unknown(
        _ name: String, in table: [OptionSpec], owner: String, hint: OptionMessage? = nil
    ) -> OptionError {
        let remedy = Spelling.nearest(to: name, among: table.map(\.name)).map {
            nearest -> OptionMessage in
            "The nearest is \(option: nearest)."
        }
        let message: OptionMessage =
            "\(owner) has no option \(quoted(name)). \(remedy ?? "It takes none.")"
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

    /// Its values. This does not count as reading it.
    package func peek<Value>(_ option: Option<Value>) throws(OptionError) -> [Value] {
        try given.filter { $0.name == option.name }.map { pair throws(OptionError) in
            if let value = option.kind.parse(pair.value) { return value }
            throw option.error(
                "\(option: option) must be \(option.kind.expected), not \(quoted(pair.value)).")
        }
    }

    /// Whether it was given. This does not count as reading it.
    package func contains<Value>(_ option: Option<Value>) -> Bool {
        given.contains { $0.name == option.name }
    }

    /// Refuses two options that say the same thing in different ways.
    package func requireNotBoth<One, Other>(_ one: Option<One>, _ other: Option<Other>)
        throws(OptionError)
    {
        guard contains(one) && contains(other) else { return }
        throw other.error("\(option: one) and \(option: other) cannot be given together. Keep one.")
    }

    /// Records a choice, such as `style=dots`, that may leave other options without effect.
    package func note(_ circumstance: String) {
        if !circumstances.contains(circumstance) { circumstances.append(circumstance) }
    }

    /// Those that have been read so far.
    package var used: [Pair] { given.filter { read.contains($0.name) } }

    package func requireAllRead() throws(OptionError) {
        guard let name = given.first(where: { !read.contains($0.name) })?.name else { return }
        let setting = circumstances.isEmpty ? "" : " with \(circumstances.joined(separator: ", "))"
        throw OptionError(
            name, "\(option: name) has no effect on \(owner)\(setting). Leave it out.")
    }
}
