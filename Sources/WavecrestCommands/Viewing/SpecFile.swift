import Glibc
import WavecrestOptions
import WavecrestSystem
import WavecrestText
import WavecrestViews

/// The file of `--spec`, which gives the options of `check` and `diff` by path pattern.
///
///     max-true-peak = -1    # For every file.
///
///     [music/**]
///     preset = spotify
///
/// Every section that matches a file counts. A later line overrides an earlier one, and a flag
/// overrides them all. A preset overrides the limits of earlier sections, but not those beside it.
struct SpecFile: Sendable {
    private struct Entry {
        let line: Int
        /// Counted from 1, or 0 before the first.
        let section: Int
        /// Nil before the first section.
        let pattern: PathPattern?
        let pair: Options.Pair
    }

    static let option = Option(
        "spec", .word("FILE", spaces: true), "A file that gives options by path pattern.")

    private static let largest = 1 << 20
    private static let table = CheckRules.options + DiffRules.options

    private let path: String
    /// The absolute path of the file's folder, with a slash at its end.
    private let folder: String
    private var entries: [Entry] = []
    private var sections: [(line: Int, pattern: PathPattern)] = []

    init(path: String) throws {
        self.path = path
        folder = Self.absoluteFolder(of: path) ?? ""
        let lines = try Self.text(at: path)
            .split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
        for (number, line) in zip(1..., lines) {
            let content = Self.withoutComment(line)
            if content.hasPrefix("[") {
                sections.append((number, try pattern(in: content, at: number)))
            } else if !content.isEmpty {
                let pair = try pair(in: content, at: number)
                let section = sections.count
                let beside = entries.reversed().prefix { $0.section == section }
                if let twin = beside.first(where: { $0.pair.name == pair.name }) {
                    throw fault(at: number, "Line \(twin.line) already sets this. Keep one.")
                }
                entries.append(
                    Entry(
                        line: number, section: section, pattern: sections.last?.pattern, pair: pair)
                )
            }
        }
        guard !entries.isEmpty else {
            throw Failure.usage(
                "The spec \(quoted(path)) sets no option. Add one, or leave it out.")
        }
    }

    /// Whether the file has anything to say of how to check this audio. An empty section counts.
    func covers(_ file: String) -> Bool {
        entries.contains { $0.pattern == nil && CheckRules.options.named($0.pair.name) != nil }
            || hasSection(for: file)
    }

    /// Warns of a likely typo: a section that matches none of the files, while some file has no
    /// section. Either alone is usual, as when only one folder is checked.
    func warnOfUnusedSections(among files: [String]) {
        guard let stray = files.first(where: { !hasSection(for: $0) }) else { return }
        let paths = files.map(relative)
        for (line, pattern) in sections where !paths.contains(where: pattern.matches) {
            Terminal.complain(
                "warning: \(path), line \(line): This section matches none of the files, and no "
                    + "section matches \(stray). Is the pattern mistyped?")
        }
    }

    private func hasSection(for file: String) -> Bool {
        let file = relative(file)
        return sections.contains { $0.pattern.matches(file) }
    }

    /// Gives `read` the options for one audio file: those of `table` that the spec sets for it,
    /// and the `flags`. If `read` refuses one that came from the spec, the error names its line.
    func read<Rules>(
        for file: String, flags: Options, table: [OptionSpec],
        _ read: (Options) throws(OptionError) -> Rules
    ) throws -> Rules {
        let file = relative(file)
        var chosen: [String: Entry] = [:]
        for entry in entries where entry.pattern?.matches(file) != false {
            for name in CheckRules.names(setByPresetIn: [entry.pair])
            where chosen[name]?.section != entry.section { chosen[name] = nil }
            chosen[entry.pair.name] = entry
        }
        for name in CheckRules.names(setByPresetIn: flags.given) { chosen[name] = nil }
        chosen = chosen.filter { table.named($0.key) != nil && !flags.contains(named: $0.key) }
        do throws(OptionError) {
            let pairs = chosen.values.map(\.pair) + flags.given
            return try read(Options(pairs, table: table, owner: "A spec"))
        } catch {
            guard let entry = chosen[error.option] else { throw error }
            throw fault(at: entry.line, error.message.text(naming: Spelling.kebab))
        }
    }

    private func pattern(in line: String, at number: Int) throws -> PathPattern {
        let text = line.dropFirst().dropLast().trimmed
        guard line.hasSuffix("]"), !text.isEmpty else {
            throw fault(at: number, "A section begins with a pattern in brackets, as [music/**].")
        }
        guard !text.contains(where: "{}\\\"".contains) else {
            throw fault(
                at: number,
                "A pattern has no braces, quotes or backslashes. Put / between folders, and give "
                    + "each alternative a section of its own.")
        }
        return PathPattern(text)
    }

    private func pair(in line: String, at number: Int) throws -> Options.Pair {
        let sides = line.split(separator: "=", maxSplits: 1).map(\.trimmed)
        guard sides.count == 2 else {
            throw fault(
                at: number,
                "\(quoted(line)) is neither an option, as max-true-peak = -1, nor a [pattern].")
        }
        do throws(OptionError) {
            let isQuoted =
                sides[1].count > 2 && sides[1].hasPrefix("\"") && sides[1].hasSuffix("\"")
            let value = isQuoted ? String(sides[1].dropFirst().dropLast()) : sides[1]
            let options = try Options([(sides[0], value)], table: Self.table, owner: "A spec")
            try CheckRules.requireValidValues(options)
            _ = try DiffRules(options, refusesUnused: false)
            return options.given[0]
        } catch {
            throw fault(at: number, error.message.text(naming: Spelling.kebab))
        }
    }

    private func fault(at line: Int, _ message: String) -> Failure {
        .usage("\(path), line \(line): \(message)")
    }

    /// The path from the spec's folder, if the file is below that. The names of the folders above
    /// then cannot match, wherever the repository is checked out.
    private func relative(_ file: String) -> String {
        guard let parent = Self.absoluteFolder(of: file), parent.hasPrefix(folder) else {
            return file
        }
        return String(parent.dropFirst(folder.count) + (file.split(separator: "/").last ?? ""))
    }

    private static func absoluteFolder(of file: String) -> String? {
        let folder = file.lastIndex(of: "/").map { String(file[...$0]) } ?? "."
        guard let resolved = realpath(folder, nil) else { return nil }
        defer { free(resolved) }
        return AudioFolder.path(of: "", in: String(cString: resolved))
    }

    /// A comment begins with `#` or `;`, at the start of a line or after white space.
    private static func withoutComment(_ line: Substring) -> String {
        let kept = zip(line, " " + line).prefix { !("#;".contains($0) && $1.isWhitespace) }
        return String(kept.map(\.0)).trimmed
    }

    private static func text(at path: String) throws -> String {
        var bytes: [UInt8] = []
        do {
            let file = try FileDescriptor.open(path)
            while bytes.count <= largest, case let block = try file.read(upTo: 1 << 16),
                !block.isEmpty
            {
                bytes += block
            }
        } catch {
            throw Failure.usage("The spec \(quoted(path)) cannot be read: \(error).")
        }
        guard bytes.count <= largest else {
            throw Failure.usage("\(quoted(path)) is larger than 1 MiB, so it is no spec file.")
        }
        return String(decodingFile: bytes)
    }
}
