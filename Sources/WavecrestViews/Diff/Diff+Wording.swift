import WavecrestDecoding
import WavecrestSignal
import WavecrestText

extension Diff {
    /// One sentence with no full stop, such as "The same sound, 23 ms later and 6.0 dB quieter".
    package var summary: String {
        let rest = findings.map(\.words).listed
        let isEnvelope = rules.settings.envelopeTolerance != nil
        guard let first = places.first else {
            return (isEnvelope ? "The same envelope" : "The same sound")
                + (rest.map { ", \($0)" } ?? "")
        }
        let count = comparison.regionCount
        // An encoder's few samples of padding are not the news about a file that it has changed.
        let least = places.contains { $0.kind == .changed } ? Self.padding / 2 : 0
        let edits = places.filter { $0.kind != .changed && $0.length >= least }
        var words = first.summary
        if comparison.relation == nil, !isEnvelope, soundsDifferThroughout {
            words = "The two are unrelated"
        } else if count > 1, let edit = edits.first {
            words =
                "\(edit.summary), and \(count - 1) more \(count == 2 ? "place differs" : "places differ")"
        } else if count > 1, let last = places.last {
            let span = TimeSpan(start: first.span.start, end: last.span.end)
            words = "Differs in \(count) places \(span.words)"
        }
        return words + (rest.map { "; \($0)" } ?? "")
    }

    /// A click in silence has nothing to relate to, and yet is best told by its place.
    private var soundsDifferThroughout: Bool {
        found.oldBalance.power > 1e-9 && found.newBalance.power > 1e-9
    }

    /// Sentences for a report: the places that matter most, and what is notable in the files themselves.
    package var details: [String] {
        let count = comparison.regionCount
        var sentences = comparison.regions.largest(Self.mostListed).map { place(of: $0).sentence }
        // The summary has already said where a lone place is.
        if count == 1 { sentences = places[0].peak.map { ["It differs by up to \($0)."] } ?? [] }
        if count > Self.mostListed { sentences.append("And \(count - Self.mostListed) more.") }
        if looksLossy { sentences.append("For a lossy copy, compare with --match envelope.") }
        return sentences + omissions + found.old.warnings.map { "OLD: \($0.message)" }
            + found.new.warnings.map { "NEW: \($0.message)" }
    }

    /// Such as "Compared track 1 of 2 in OLD.", for each file that has several tracks.
    package var omissions: [String] {
        [("OLD", found.old), ("NEW", found.new)].compactMap { name, info in
            info.tracksInWords.map { "Compared \($0) in \(name)." }
        }
    }

    private static let mostListed = 5

    /// Whether it is the same recording in another format, with most of its samples changed.
    private var looksLossy: Bool {
        let changed = places.filter { $0.kind == .changed }.reduce(0) { $0 + $1.length }
        return rules.settings.envelopeTolerance == nil && comparison.relation != nil
            && found.old.format != found.new.format && changed > duration.old / 2
    }
}

extension Diff.Place {
    /// Such as "Differs from 1:02.4 to 1:03.1" or "2.5 s is cut at 0:12.0".
    var summary: String {
        let what = length.asLength + (isSilent ? " of silence" : "")
        let start = Timecode.text(span.start, decimals: 1)
        return kind == .changed
            ? "Differs \(span.words)" : "\(what) is \(kind.rawValue) at \(start)"
    }

    /// The size of a change, such as "-20.5 dBFS". Nil for a cut or an insertion.
    var peak: String? {
        kind == .changed ? size.map { JSON.number($0.peak, decimals: 1).text + " dBFS" } : nil
    }

    /// The summary with the size, as a sentence.
    var sentence: String { summary + (peak.map { ", by up to \($0)." } ?? ".") }
}

extension TimeSpan {
    fileprivate var words: String {
        let times = [start, end].map { Timecode.text($0, decimals: duration < 0.2 ? 3 : 1) }
        return times[0] == times[1] ? "at \(times[0])" : "from \(times[0]) to \(times[1])"
    }
}

/// Seconds, decibels and hertz, as a summary words them.
extension Double {
    var asLength: String {
        self >= 0.9995
            ? JSON.number(self, decimals: 2).text + " s"
            : JSON.number(1000 * self, decimals: self < 0.01 ? 3 : 0).text + " ms"
    }

    var asDecibels: String {
        let text = JSON.number(self, decimals: self < 0.095 ? 4 : 1).text
        return text + (text.contains(".") ? " dB" : ".0 dB")
    }

    var asKilohertz: String { JSON.number(self / 1000).text + " kHz" }
}

extension [String] {
    /// Such as "a, b and c". Nil if empty.
    fileprivate var listed: String? {
        last.map { count > 1 ? dropLast().joined(separator: ", ") + " and " + $0 : $0 }
    }
}
