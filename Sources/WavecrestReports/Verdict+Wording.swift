import WavecrestDecoding
import WavecrestText
import WavecrestViews

/// The words for a verdict, which all the reports for people share.
extension Verdict {
    /// Such as "True peak".
    var title: String {
        switch comparison {
        case .figure(let rule, _, _): rule.figure.title
        case .warnings: "Warnings"
        }
    }

    /// Such as "at most -1 dBTP".
    var limitText: String {
        switch comparison {
        case .figure(let rule, let limit, _): rule.text(limit)
        case .warnings(let allowed, _): allowed ? "allowed" : "none"
        }
    }

    /// Such as "0.3 dBTP".
    var actualText: String {
        switch comparison {
        case .figure(let rule, _, let actual): actual.map(rule.figure.text) ?? "none"
        case .warnings(_, let found):
            found.isEmpty ? "none" : found.map(\.code.rawValue).joined(separator: ", ")
        }
    }

    /// Why it failed, with the times of its first 20 faults.
    var explanation: String {
        let times = faults.prefix(20).map { fault in
            let start = Timecode.text(fault.start, decimals: 2)
            let end = Timecode.text(fault.end, decimals: 2)
            return start == end ? start : "\(start) to \(end)"
        }
        let rest = faults.count > times.count ? ", and later" : ""
        return (failure ?? "")
            + (times.isEmpty ? "" : " At \(times.joined(separator: ", "))\(rest).")
    }
}
