import WavecrestSignal
import WavecrestText

/// How audio fared against one limit.
struct Verdict: Sendable {
    let name: String
    let limit: JSON
    let actual: JSON
    /// Why it failed, in a sentence; nil if it passed.
    var failure: String?
    var faults: [Analysis.Stretch] = []

    var passed: Bool { failure == nil }

    var json: JSON {
        var members: [JSON.Member] = [
            ("name", .string(name)), ("limit", limit), ("actual", actual),
            ("passed", .bool(passed)),
        ]
        if let failure { members.append(("message", .string(failure))) }
        if !faults.isEmpty { members.append(("faults", JSON(faults))) }
        return .object(members)
    }
}

extension Verdict {
    /// Reads what `json` wrote.
    init(_ json: JSON) {
        self.init(
            name: json["name"]?.asString ?? "", limit: json["limit"] ?? .null,
            actual: json["actual"] ?? .null, failure: json["message"]?.asString,
            faults: (json["faults"]?.elements ?? []).map {
                .init(start: $0["start"]?.asNumber ?? 0, end: $0["end"]?.asNumber ?? 0)
            })
    }
}
