import WavecrestText
import WavecrestViews

extension JSON {
    /// Block style, with whatever is short enough on one line.
    var yaml: String { lines(indent: 0).joined(separator: "\n") + "\n" }

    private func lines(indent: Int) -> [String] {
        let children: [(lead: String, value: JSON)]
        switch self {
        case .object(let members): children = members.map { ("\(Self.scalar($0.name)):", $0.value) }
        case .array(let values): children = values.map { ("-", $0) }
        default: return []
        }
        let margin = String(repeating: " ", count: indent)
        return children.flatMap { lead, value in
            let line = "\(margin)\(lead) \(value.flow)"
            let block = line.utf8.count > 100 ? value.lines(indent: indent + 2) : []
            guard let first = block.first else { return [line] }
            return lead == "-"
                ? ["\(margin)- \(first.dropFirst(indent + 2))"] + block.dropFirst()
                : [margin + lead] + block
        }
    }

    private var flow: String {
        switch self {
        case .object(let members):
            "{\(members.map { "\(Self.scalar($0.name)): \($0.value.flow)" }.joined(separator: ", "))}"
        case .array(let values): "[\(values.map(\.flow).joined(separator: ", "))]"
        case .string(let text): Self.scalar(text)
        default: text
        }
    }

    /// Bare only where no version of YAML could take it for anything but this text.
    private static func scalar(_ text: String) -> String {
        let isWord =
            text.first.map { $0.isLetter || $0 == "$" } == true
            && text.allSatisfy { $0.isLetter || $0.isNumber || "$-_/+.".contains($0) }
        let isReserved = ["true", "false", "null", "yes", "no", "on", "off", "y", "n"].contains(
            text.lowercased())
        return isWord && !isReserved ? text : JSON.string(text).text
    }
}
