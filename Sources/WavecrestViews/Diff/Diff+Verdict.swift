import Glibc
import WavecrestDecoding
import WavecrestSignal
import WavecrestText

extension Diff {
    /// A change to the whole of the sound, in words, and whether it makes the two differ.
    typealias Finding = (words: String, counts: Bool)

    /// An envelope may be this many seconds late, or longer. Encoders add up to about 60 ms.
    static let padding = 0.1

    package var isSame: Bool { comparison.regions.isEmpty && !findings.contains(where: \.counts) }

    var findings: [Finding] {
        let all = rules.settings.envelopeTolerance.map(envelopeFindings) ?? sampleFindings
        return (all + formatFindings).compactMap(\.self)
    }

    private var sampleFindings: [Finding?] {
        // A gain counts if it moves the largest sample by more than the tolerance.
        let peak = comparison.peaks.columns(of: .old, count: 1)[0]
        let step = abs(abs(comparison.relation?.gain ?? 1) - 1) * Double(peak)
        // Where the samples have changed too, so slight a gain is only the noise of its estimate.
        let isNoise = abs(gain ?? 0) < 0.1 && places.contains { $0.kind == .changed }
        let hasGain = step > rules.settings.largestDifference && !isNoise
        return [
            offsetFinding(beyond: 0),
            hasGain ? gain.map { level($0, counts: true) } : nil,
            isInverted == true ? ("inverted", !rules.ignored.contains(.polarity)) : nil,
            bandFinding,
        ]
    }

    /// Sound that the lower of two rates cannot hold is not subtracted, so it is judged here. None
    /// may be added. Lowering a rate is bound to lose some, but a fifth of the power is 1 dB.
    private var bandFinding: Finding? {
        let edge = (Double(comparison.sampleRate) / 2).asKilohertz
        let added = found.newBalance.shareAboveBand * found.newBalance.power
        if added > pow(rules.settings.largestDifference, 2) {
            let level = JSON.number(10 * log10(added), decimals: 1).text
            return ("with new sound above \(edge) (\(level) dBFS)", true)
        }
        let lost = found.oldBalance.shareAboveBand
        guard lost >= 0.01, lost * found.oldBalance.power > pow(rules.settings.largestDifference, 2)
        else { return nil }
        let percent = Int((100 * lost).rounded())
        return ("without what lay above \(edge) (\(percent) % of its power)", lost > 0.2)
    }

    private func envelopeFindings(limit: Double) -> [Finding?] {
        // Brief audio has no loudness. Its energy, unlike its RMS, is not changed by padding.
        let energies = Pair(
            old: found.oldBalance.power * duration.old, new: found.newBalance.power * duration.new)
        let floor = pow(rules.settings.largestDifference, 2) * duration.old
        let change = loudness.change ?? 10 * log10((energies.new + floor) / (energies.old + floor))
        // What an encoder cuts from the top octave is no change of level.
        let isLouderOrQuieter =
            min(abs(change), abs(change + 10 * log10(lowerOctavesRatio))) > limit / 3
        let growth =
            duration.new - duration.old - (rules.ignored.contains(.offset) ? offset ?? 0 : 0)
        let isLonger = abs(growth) > max(Self.padding, 0.05 * duration.old)
        return [
            offsetFinding(beyond: Self.padding),
            isLouderOrQuieter || abs(change) >= 0.2
                ? level(change, counts: isLouderOrQuieter) : nil,
            isLonger ? ("\(abs(growth).asLength) \(growth > 0 ? "longer" : "shorter")", true) : nil,
            // Losing half of the power is more than an encoder's cut may be forgiven.
            10 * log10(lowerOctavesRatio) > limit
                ? ("with far less outside 22 Hz to 11 kHz", true) : nil,
            octaveFinding(limit: limit), monoFinding(limit: limit),
        ]
    }

    /// The share of NEW's power that is in all octaves but the top one, over the same for OLD.
    private var lowerOctavesRatio: Double {
        found.newBalance.shares.dropLast().reduce(1e-4, +)
            / found.oldBalance.shares.dropLast().reduce(1e-4, +)
    }

    /// One inverted channel changes no envelope, but cancels the other in mono. The floor of 0.1
    /// lets an encoder narrow wide stereo.
    private func monoFinding(limit: Double) -> Finding? {
        guard let old = found.oldBalance.monoShare, let new = found.newBalance.monoShare,
            abs(10 * log10((new + 0.1) / (old + 0.1))) > limit
        else { return nil }
        return ("with its channels \(new < old ? "less" : "more") in phase", true)
    }

    /// The octave whose share of the power has changed most. The top one is left out, since lossy
    /// encoders cut it off, and so is whatever lies 40 dB below the whole.
    private func octaveFinding(limit: Double) -> Finding? {
        let powers = [found.oldBalance.power, found.newBalance.power]
        guard let quieter = powers.min(), quieter > 0 else { return nil }
        let floor = max(1e-4, pow(rules.settings.largestDifference, 2) / quieter)
        let changes = zip(found.oldBalance.shares, found.newBalance.shares).dropLast().map {
            10 * log10(($1 / lowerOctavesRatio + floor) / ($0 + floor))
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
