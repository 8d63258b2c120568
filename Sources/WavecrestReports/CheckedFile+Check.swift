import WavecrestDecoding
import WavecrestSchemas
import WavecrestText
import WavecrestViews

extension CheckedFile {
    package init(file: String, result: AudioReply<Check>) {
        let tracks = result.info.tracksInWords.map { "Checked \($0)." }
        self.init(
            file: file, reply: result.json, findings: result.body.verdicts.map(Finding.init),
            notes: [tracks, result.body.advice].compactMap(\.self),
            omissions: [tracks, result.body.omission].compactMap(\.self),
            caveat: result.body.preset?.caveat)
    }
}

extension Check {
    /// Values for a waveform's option `marker` that show where the faults are. A fault shorter than
    /// 50 ms is a point, and only the first fault of each verdict has a label.
    package var markers: [String] {
        verdicts.flatMap { verdict in
            verdict.faults.enumerated().map { index, fault in
                let start = JSON.number(fault.start).text
                let end = fault.duration < 0.05 ? "" : "-\(JSON.number(fault.end).text)"
                let label = index == 0 ? ",\(verdict.wording.title)" : ""
                return "\(start)\(end),e5484d\(label)"
            }
        }
    }

    /// Whether a picture of loudness over time would help to explain the result.
    package var concernsLoudness: Bool {
        verdicts.contains { verdict in
            guard case .figure(let rule, _, _) = verdict.comparison else { return false }
            return rule.figure.isLoudness && verdict.passed == passed
        }
    }
}

extension CheckedFile.Finding {
    fileprivate init(_ verdict: Verdict) {
        let (title, limit, actual) = verdict.wording
        self.init(
            name: verdict.name, title: title, comparison: (limit, actual),
            failure: verdict.failure.map { $0 + verdict.places }, remedy: verdict.remedy)
    }
}

extension Verdict {
    /// Such as "True peak", "at most -1 dBTP" and "0.3 dBTP".
    fileprivate var wording: (title: String, limit: String, actual: String) {
        switch comparison {
        case .figure(let rule, let limit, let actual):
            (rule.figure.title, rule.text(limit), actual.map(rule.figure.text) ?? "none")
        case .constantBitRate(let actual):
            ("Bit rate mode", "constant", actual.map { $0 ? "constant" : "variable" } ?? "none")
        case .warnings(let allowed, let found):
            (
                "Warnings", allowed ? "allowed" : "none",
                found.isEmpty ? "none" : found.map(\.code.rawValue).joined(separator: ", ")
            )
        }
    }

    /// The times of its first 20 faults, as a sentence to append.
    fileprivate var places: String {
        let times = faults.prefix(20).map { fault in
            let start = Timecode.text(fault.start, decimals: 2)
            let end = Timecode.text(fault.end, decimals: 2)
            return start == end ? start : "\(start) to \(end)"
        }
        let rest = faults.count > times.count ? ", and later" : ""
        return times.isEmpty ? "" : " At \(times.joined(separator: ", "))\(rest)."
    }
}
