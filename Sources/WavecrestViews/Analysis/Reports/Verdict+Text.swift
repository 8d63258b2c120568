import WavecrestText
import WavecrestWaveform

/// A verdict as people read it.
extension Verdict {
    private var rule: Limit? { Limit.all.first { $0.option.name == name } }

    var title: String { rule?.figure.title ?? "Warnings" }

    var limitText: String {
        if let rule, let limit = limit.asNumber { return rule.text(limit) }
        return if case .bool(true) = limit { "allowed" } else { "none" }
    }

    var actualText: String {
        if let rule, let actual = actual.asNumber { return rule.figure.text(actual) }
        let codes = actual.elements.compactMap(\.asString)
        return codes.isEmpty ? "none" : codes.joined(separator: ", ")
    }

    /// Why it failed, and where.
    var explanation: String {
        let times = faults.prefix(20).map { fault in
            let (start, end) = (
                Timecode.text(fault.start, decimals: 2), Timecode.text(fault.end, decimals: 2)
            )
            return start == end ? start : "\(start) to \(end)"
        }
        let rest = faults.count > times.count ? ", and later" : ""
        return (failure ?? "")
            + (times.isEmpty ? "" : " At \(times.joined(separator: ", "))\(rest).")
    }
}
