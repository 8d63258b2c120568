import Glibc
import WavecrestDecoding
import WavecrestSignal
import WavecrestText

extension Diff {
    /// A change to the whole of the sound, in words, and whether it makes the two differ.
    private typealias Finding = (words: String, counts: Bool)

    /// An envelope may be this many seconds late, or longer. Encoders add up to about 60 ms.
    private static let padding = 0.1

    package var isSame: Bool { comparison.regions.isEmpty && !findings.contains(where: \.counts) }

    /// One sentence with no full stop, such as "The same sound, 23 ms later and 6.0 dB quieter".
    package var summary: String {
        let rest = findings.map(\.words).listed
        let isEnvelope = rules.settings.envelopeTolerance != nil
        guard let first = places.first else {
            return (isEnvelope ? "The same envelope" : "The same sound")
                + (rest.map { ", \($0)" } ?? "")
        }
        let count = comparison.regionCount
        let edits = places.filter { $0.kind != .changed }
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

    private var findings: [Finding] {
        let all = rules.settings.envelopeTolerance.map(envelopeFindings) ?? sampleFindings
        return (all + formatFindings).compactMap(\.self)
    }

    private var sampleFindings: [Finding?] {
        // A gain counts if it moves the largest sample by more than the tolerance.
        let peak = comparison.peaks.columns(of: .old, count: 1)[0]
        let step = abs(abs(comparison.relation?.gain ?? 1) - 1) * Double(peak)
        return [
            offsetFinding(beyond: 0),
            step > rules.settings.largestDifference ? gain.map { level($0, counts: true) } : nil,
            isInverted == true ? ("inverted", !rules.ignored.contains(.polarity)) : nil,
        ]
    }

    private func envelopeFindings(limit: Double) -> [Finding?] {
        // Brief audio has no loudness. Its energy, unlike its RMS, is not changed by padding.
        let energies = Pair(
            old: found.oldBalance.power * duration.old, new: found.newBalance.power * duration.new)
        let floor = pow(rules.settings.largestDifference, 2) * duration.old
        let change = loudness.change ?? 10 * log10((energies.new + floor) / (energies.old + floor))
        let growth =
            duration.new - duration.old - (rules.ignored.contains(.offset) ? offset ?? 0 : 0)
        let isLonger = abs(growth) > max(Self.padding, 0.05 * duration.old)
        return [
            offsetFinding(beyond: Self.padding),
            abs(change) >= min(limit / 3, 0.05)
                ? level(change, counts: abs(change) > limit / 3) : nil,
            isLonger ? ("\(abs(growth).asLength) \(growth > 0 ? "longer" : "shorter")", true) : nil,
            octaveFinding(limit: limit),
        ]
    }

    /// The octave whose share of the power has changed most. The top one is left out, since lossy
    /// encoders cut it off, and so is whatever lies 40 dB below the whole.
    private func octaveFinding(limit: Double) -> Finding? {
        let powers = [found.oldBalance.power, found.newBalance.power]
        guard let quieter = powers.min(), quieter > 0 else { return nil }
        let floor = max(1e-4, pow(rules.settings.largestDifference, 2) / quieter)
        let changes = zip(found.oldBalance.shares, found.newBalance.shares).dropLast().map {
            10 * log10(($1 + floor) / ($0 + floor))
        }
        guard
            let (frequency, change) = zip(Balance.octaves, changes).max(by: {
                abs($0.1) < abs($1.1)
            }),
            abs(change) > limit
        else { return nil }
        let pitch = frequency < 1000 ? "\(Int(frequency.rounded())) Hz" : frequency.asKilohertz
        return ("\(abs(change).asDecibels) \(change > 0 ? "up" : "down") around \(pitch)", true)
    }

    private var formatFindings: [Finding?] {
        let rates = [sampleRate.new, sampleRate.old].map { Double($0).asKilohertz }
        let countsRate = !rules.ignored.contains(.rate) && rules.settings.envelopeTolerance == nil
        let channels = "\(channelCount.new) channel\(channelCount.new == 1 ? "" : "s")"
        // Such samples are read as silence, so the null test misses them where OLD is silent.
        let isFinite = [found.old, found.new].map {
            !$0.warnings.contains { $0.code == .nonFiniteSamples }
        }
        return [
            rates[0] != rates[1] ? ("at \(rates[0]) instead of \(rates[1])", countsRate) : nil,
            channelCount.old != channelCount.new
                ? ("in \(channels) instead of \(channelCount.old)", true) : nil,
            channelOrder != nil ? ("with channels swapped", true) : nil,
            isFinite[0] != isFinite[1]
                ? ("\(isFinite[0] ? "with" : "without") samples that are not numbers", true) : nil,
        ]
    }

    private func offsetFinding(beyond allowed: Double) -> Finding? {
        guard let offset, offset != 0 else { return nil }
        return (
            "\(abs(offset).asLength) \(offset > 0 ? "later" : "earlier")",
            abs(offset) > allowed && !rules.ignored.contains(.offset)
        )
    }

    private func level(_ change: Double, counts: Bool) -> Finding {
        (
            "\(abs(change).asDecibels) \(change > 0 ? "louder" : "quieter")",
            counts && !rules.ignored.contains(.gain)
        )
    }
}

extension Diff.Place {
    /// Such as "Differs from 1:02.4 to 1:03.1" or "2.5 s is cut at 0:12.0".
    var summary: String {
        let what = length.asLength + (size == nil ? " of silence" : "")
        let start = Timecode.text(span.start, decimals: 1)
        return kind == .changed
            ? "Differs \(span.words)" : "\(what) is \(kind.rawValue) at \(start)"
    }

    /// The summary with the size, as a sentence.
    package var sentence: String {
        let peak = kind == .changed ? size.map { JSON.number($0.peak, decimals: 1).text } : nil
        return summary + (peak.map { ", by up to \($0) dBFS." } ?? ".")
    }
}

extension TimeSpan {
    fileprivate var words: String {
        let times = [start, end].map { Timecode.text($0, decimals: duration < 0.2 ? 3 : 1) }
        return times[0] == times[1] ? "at \(times[0])" : "from \(times[0]) to \(times[1])"
    }
}

extension Double {
    fileprivate var asLength: String {
        self >= 0.9995
            ? JSON.number(self, decimals: 2).text + " s"
            : JSON.number(1000 * self, decimals: self < 0.01 ? 3 : 0).text + " ms"
    }

    fileprivate var asDecibels: String {
        let text = JSON.number(self, decimals: self < 0.095 ? 4 : 1).text
        return text + (text.contains(".") ? " dB" : ".0 dB")
    }

    fileprivate var asKilohertz: String { JSON.number(self / 1000).text + " kHz" }
}

extension [String] {
    /// Such as "a, b and c". Nil if empty.
    fileprivate var listed: String? {
        last.map { count > 1 ? dropLast().joined(separator: ", ") + " and " + $0 : $0 }
    }
}
