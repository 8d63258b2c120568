import Glibc
import WavecrestSystem
import WavecrestText
import WavecrestViews

/// Variables, from the process or from an env file.
struct Environment: Sendable {
    var variables: [String: String] = [:]

    static var current: Environment {
        var environment = Environment()
        var entry = environ
        while let text = entry.pointee.map({ String(fileName: UnsafePointer($0)) }) {
            let name = text.utf8.prefix { $0 != UInt8(ascii: "=") }
            environment.variables[String(Substring(name))] = String(
                Substring(text.utf8.dropFirst(name.count + 1)))
            entry += 1
        }
        return environment
    }

    subscript(name: String) -> String? { variables[name] }
}

extension Environment {
    /// Reads `NAME=value` lines as Docker, systemd and shells take them. Nothing is expanded.
    ///
    /// A fault names its line and never its text, which may be a secret.
    init(file bytes: [UInt8], faults: inout [String]) {
        for (index, text) in String(decodingFile: bytes).split(
            omittingEmptySubsequences: false, whereSeparator: \.isNewline
        ).enumerated() {
            let line = text.trimmed
            if line.isEmpty || line.hasPrefix("#") || line.hasPrefix(";") { continue }
            let left = line.prefix { $0 != "=" }
            let name = (left.hasPrefix("export ") ? left.dropFirst(7) : left).trimmed.uppercased()
            guard left.count < line.count,
                name.allSatisfy({ $0.isLetter || $0.isNumber || $0 == "_" }),
                let value = Self.unquoted(line.dropFirst(left.count + 1))
            else {
                faults.append(
                    "Line \(index + 1) of the config file is not NAME=value, or has a quote that does not close."
                )
                continue
            }
            if variables.updateValue(value, forKey: name) ?? value != value {
                faults.append(
                    "Line \(index + 1) of the config file sets \(name) a second time. Keep one.")
            }
        }
    }

    private static func unquoted(_ text: Substring) -> String? {
        let value = text.trimmed
        guard let quote = value.first, "\"'".contains(quote) else {
            let comment = text.indices.dropFirst().first {
                text[$0] == "#" && text[text.index(before: $0)].isWhitespace
            }
            return text[..<(comment ?? text.endIndex)].trimmed
        }
        let inner = value.dropFirst().prefix { $0 != quote }
        let after = value.dropFirst(inner.count + 2).trimmed
        return inner.count + 2 <= value.count && (after.isEmpty || after.hasPrefix("#"))
            ? String(inner) : nil
    }
}

extension Environment {
    var temporaryDirectory: String { self["TMPDIR"].flatMap { $0.isEmpty ? nil : $0 } ?? "/tmp" }
}
