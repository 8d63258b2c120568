import Glibc
import WavecrestDecoding
import WavecrestSchemas
import WavecrestSignal

/// The result of `diff`: a comparison, in seconds and decibels, with the verdict on it.
package struct Diff: Sendable {
    /// A figure of both files.
    struct Pair<Value: Sendable>: Sendable {
        let old: Value
        let new: Value
    }

    /// A place where the two differ, in OLD's time.
    struct Place: Sendable {
        let kind: Region.Kind
        let span: TimeSpan
        /// For an insertion, that of what was inserted.
        let length: Double
        let size: Levels?
        /// Whether that is within the tolerance.
        let isSilent: Bool
    }

    /// The size of a difference, in dBFS.
    struct Levels: Sendable {
        let rms: Double
        let peak: Double
    }

    struct Octave: Sendable {
        let frequency: Double
        let level: Pair<Double?>
    }

    let found: DiffJob.Output
    let rules: DiffRules

    init(_ found: DiffJob.Output, rules: DiffRules) {
        self.found = found
        self.rules = rules
    }

    var comparison: Comparison { found.comparison }
    var offset: Double? { comparison.relation.map { seconds($0.offset) } }
    var gain: Double? { comparison.relation.map { 20 * log10(abs($0.gain)) } }
    var isInverted: Bool? { comparison.relation.map { $0.gain < 0 } }
    var duration: Pair<Double> { Pair(old: found.old.duration, new: found.new.duration) }
    var sampleRate: Pair<Int> { Pair(old: found.old.sampleRate, new: found.new.sampleRate) }
    var channelCount: Pair<Int> { Pair(old: found.old.channelCount, new: found.new.channelCount) }
    var loudness: Pair<Double?> {
        Pair(old: found.oldBalance.loudness, new: found.newBalance.loudness)
    }
    var residual: Levels? { levels(of: comparison.residual, frames: comparison.peaks.frameCount) }

    /// The channel of NEW, counted from 1, for each of OLD. Nil if they are in the same order.
    var channelOrder: [Int]? {
        guard let order = comparison.relation?.channelOrder, order != order.sorted() else {
            return nil
        }
        return order.map { $0 + 1 }
    }

    var octaves: [Octave] {
        zip(Balance.octaves, zip(found.oldBalance.octaveLevels, found.newBalance.octaveLevels)).map
        {
            Octave(frequency: $0, level: Pair(old: $1.0, new: $1.1))
        }
    }

    var places: [Place] { comparison.regions.map(place) }

    func place(of region: Region) -> Place {
        Place(
            kind: region.kind,
            span: TimeSpan(start: seconds(region.start), end: seconds(region.end)),
            length: seconds(region.frameCount),
            size: levels(of: region.extent, frames: region.frameCount),
            isSilent: Double(region.extent.peak) <= rules.settings.largestDifference)
    }

    func seconds(_ frames: Int) -> Double { Double(frames) / Double(comparison.sampleRate) }

    private func levels(of extent: Extent, frames: Int) -> Levels? {
        guard let peak = extent.peakDecibels,
            let rms = extent.rmsDecibels(overSamples: frames * comparison.channelCount)
        else { return nil }
        return Levels(rms: rms, peak: peak)
    }
}

extension Diff: JSONObject {
    fileprivate static let decibels = Encoding<Double?>.nullable(.number(decimals: 2))

    package static let schemaName = "Diff"
    package static let members: [Member<Self>] = [
        Member("same", .boolean, \.isSame),
        Member("summary", .string, \.summary),
        Member("offset", .nullable(.number(decimals: 9)), \.offset),
        Member("gain", decibels, \.gain),
        Member("inverted", .nullable(.boolean), \.isInverted),
        Member("residual", .nullable(Levels.encoding), \.residual),
        Member("regionCount", .integer, \.comparison.regionCount),
        Member("regions", .list(Place.encoding), \.places),
        Member("lengthChange", .number(decimals: 9)) { $0.duration.new - $0.duration.old },
        Member("channelOrder", .nullable(.list(.integer)), \.channelOrder),
        Member("loudness", decibels, \.loudness.new),
        Member("loudnessChange", decibels, \.loudness.change),
        Member("octaves", .list(Octave.encoding), \.octaves),
        Member("old", Old.encoding) { Old(info: $0.found.old, loudness: $0.loudness.old) },
    ]
}

extension Diff.Pair<Double?> {
    var change: Double? { old.flatMap { old in new.map { $0 - old } } }
}

extension Diff.Levels: JSONObject {
    static let schemaName = "Residual"
    static let members: [Member<Self>] = [
        Member("rms", .number(decimals: 2), \.rms),
        Member("peak", .number(decimals: 2), \.peak),
    ]
}

extension Diff.Place: JSONObject {
    static let schemaName = "Region"
    static let members: [Member<Self>] = [
        Member("kind", .cases, \.kind),
        .inline(\.span),
        Member("length", .number, \.length),
        Member("rms", Diff.decibels, \.size?.rms),
        Member("peak", Diff.decibels, \.size?.peak),
    ]
}

extension Diff.Octave: JSONObject {
    static let schemaName = "Octave"
    static let members: [Member<Self>] = [
        Member("frequency", .number, \.frequency),
        Member("old", Diff.decibels, \.level.old),
        Member("new", Diff.decibels, \.level.new),
        Member("change", Diff.decibels, \.level.change),
    ]
}

/// The facts of OLD. Those of NEW are members of the reply itself.
private struct Old: JSONObject {
    let info: AudioInfo
    let loudness: Double?

    static let schemaName = "OldAudio"
    static let members: [Member<Self>] = [
        Member("duration", .number, \.info.duration),
        Member("sampleRate", .integer, \.info.sampleRate),
        Member("channelCount", .integer, \.info.channelCount),
        .optional("track", .list(.integer)) { $0.info.tracks.isEmpty ? nil : $0.info.tracksRead },
        .optional("tracks", .list(Track.encoding)) {
            $0.info.tracks.isEmpty ? nil : $0.info.tracks
        },
        Member("loudness", Diff.decibels, \.loudness),
        Member("warnings", .list(AudioWarning.encoding), \.info.warnings),
    ]
}
