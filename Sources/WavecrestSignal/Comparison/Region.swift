import Glibc

/// The size of a difference.
package struct Extent: Sendable {
    package var peak: Float = 0
    /// The sum of the squares of its samples.
    var energy = 0.0

    /// In dBFS. Nil if there is no difference.
    package var peakDecibels: Double? { peak > 0 ? 20 * log10(Double(peak)) : nil }

    package func rmsDecibels(overSamples count: Int) -> Double? {
        energy > 0 ? 10 * log10(energy / Double(max(count, 1))) : nil
    }

    mutating func add(_ other: Extent) {
        peak = max(peak, other.peak)
        energy += other.energy
    }

    func scaled(by factor: Float) -> Extent {
        Extent(peak: peak * factor, energy: energy * Double(factor * factor))
    }
}

extension Extent {
    init(_ samples: Samples) {
        peak = samples.peak
        energy = peak > 0 ? samples.energy : 0
    }
}

/// A place where two files differ.
package struct Region: Sendable {
    package enum Kind: String, CaseIterable, Sendable {
        /// Both files have these frames, with different samples.
        case changed
        /// Only OLD has them.
        case cut
        /// Only NEW has them.
        case inserted
    }

    package let kind: Kind
    /// A frame of OLD.
    package let start: Int
    package var frameCount = 0
    package var extent = Extent()

    /// A frame of OLD. An insertion ends where it starts.
    package var end: Int { kind == .inserted ? start : start + frameCount }
}

/// Regions in the order of time. Changes that are less than 100 ms apart become one.
struct RegionList {
    private(set) var all: [Region] = []
    private let gap: Int

    init(sampleRate: Int) { gap = sampleRate / 10 }

    mutating func add(_ region: Region) {
        guard let last = all.last, last.kind == region.kind,
            region.start - last.end <= (region.kind == .changed ? gap : 0)
        else { return all.append(region) }
        all[all.count - 1].frameCount += region.start - last.end + region.frameCount
        all[all.count - 1].extent.add(region.extent)
    }

    mutating func removeAll(where isUnwanted: (Region) -> Bool) { all.removeAll(where: isUnwanted) }
}

extension [Region] {
    /// The `count` that matter most, in the order of time: the edits, then the largest changes.
    package func largest(_ count: Int) -> [Region] {
        func weight(_ index: Int) -> Float {
            self[index].kind == .changed ? self[index].extent.peak : .infinity
        }
        return indices.sorted { weight($0) > weight($1) }.prefix(count).sorted().map { self[$0] }
    }
}
