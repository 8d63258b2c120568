private import WavecrestCSignal

/// Subtracts OLD from NEW by one alignment, and notes where something is left.
///
/// The alignment says only between which two matches an edit lies. The edit is put at the first
/// frame after the earlier match at which the two files part.
final class NullTest {
    private static let blockSize = 1024
    /// Lossy audio is judged in pieces of this many frames to place an edit.
    private static let pieceSize = 256

    let alignment: Alignment
    private(set) var regions: RegionList
    private(set) var peaks: PeakLanes
    /// The stretches of OLD that were compared, each with its offset.
    private(set) var runs: [(frames: Range<Int>, offset: Int)] = []
    /// Of all that is left, which includes what only one file has.
    private(set) var residual = Extent()

    private let channelCount: Int
    private let tolerance: Float
    /// The louder file is scaled down to the quieter, so that no dither is made louder.
    private let scales: (old: Float, new: Float)
    private var difference: [Float]
    private var reordered: [Float] = []
    /// The frames in which both files have sound, and those of them in which it mostly cancels.
    private var sounding = 0
    private var cancelled = 0

    /// Reads both files to their ends. `tolerance` is the largest difference that does not count.
    init(
        _ alignment: Alignment, old: FrameReader, new: FrameReader, sampleRate: Int,
        tolerance: Float
    ) {
        self.alignment = alignment
        self.tolerance = tolerance
        channelCount = alignment.channelOrder.count
        let scale = 1 / max(abs(alignment.gain), 1)
        scales = (Float(alignment.gain * scale), Float(scale))
        regions = RegionList(sampleRate: sampleRate)
        peaks = PeakLanes()
        difference = Array(repeating: 0, count: Self.blockSize * channelCount)
        if alignment.channelOrder != alignment.channelOrder.sorted() { reordered = difference }

        let spans = alignment.spans
        let offset = spans[0].offset
        let lead = skip(offset, old: old, new: new)
        if let lead, lead.extent.peak > tolerance { note(lead) }
        for (span, next) in zip(spans, spans.dropFirst()) {
            let jump = next.offset - span.offset
            let latest = next.known.lowerBound + min(jump, 0)
            subtract(old, from: new, until: min(span.known.upperBound, latest))
            subtract(old, from: new, until: latest, stopsWhereTheyPart: true)
            if let edit = skip(jump, old: old, new: new) { note(edit) }
        }
        subtract(old, from: new, until: .max)
        guard let tail = skip(old.fill(1) > 0 ? -.max : .max, old: old, new: new) else { return }
        // A shift within a fixed length pushes silence out at one end, and draws it in at the other.
        let isShift = tail.frameCount <= (tail.kind == .cut ? offset : -offset)
        if tail.extent.peak > tolerance || !isShift { note(tail) }
    }

    /// Whether the two are the same recording, changed or not.
    var isRelated: Bool {
        regions.all.isEmpty || alignment.isCertain || 5 * cancelled >= max(sounding, 1)
    }

    /// Whether most of the sound cancels, and not only a passage that two takes happen to share.
    var mostlyCancels: Bool { 2 * cancelled >= sounding }

    private func note(_ edit: Region) {
        regions.add(edit)
        residual.add(edit.extent)
    }

    /// Passes over frames that only NEW has or, if the count is negative, that only OLD has.
    private func skip(_ signedCount: Int, old: FrameReader, new: FrameReader) -> Region? {
        let (reader, scale) = signedCount > 0 ? (new, scales.new) : (old, abs(scales.old))
        var edit = Region(kind: signedCount > 0 ? .inserted : .cut, start: old.position)
        while case let count = reader.fill(min(abs(signedCount) - edit.frameCount, Self.blockSize)),
            count > 0
        {
            reader.peek(count) { samples in
                edit.extent.add(Extent(samples).scaled(by: scale))
                // OLD's time has room for an insertion only after its end.
                guard edit.kind == .cut || signedCount == .max else { return }
                let frames = edit.start + edit.frameCount..<edit.start + edit.frameCount + count
                peaks.add(samples, to: edit.kind == .cut ? .old : .new, at: frames)
                peaks.add(samples, to: .difference, at: frames, scale: scale)
            }
            reader.advance(count)
            edit.frameCount += count
        }
        return edit.frameCount > 0 ? edit : nil
    }

    /// Compares up to the frame `end` of OLD, or until either file ends.
    private func subtract(
        _ old: FrameReader, from new: FrameReader, until end: Int, stopsWhereTheyPart: Bool = false
    ) {
        let start = old.position
        defer { runs.append((start..<old.position, new.position - old.position)) }
        while case let ready = new.fill(old.fill(min(end - old.position, Self.blockSize))),
            ready > 0
        {
            let count = old.peek(ready) { olds in
                new.peek(ready) { news in
                    subtract(olds, from: news)
                    let count = stopsWhereTheyPart ? parting(olds) ?? ready : ready
                    let kept = 0..<count * channelCount
                    record(
                        olds.part(kept), news.part(kept), at: old.position..<old.position + count)
                    return count
                }
            }
            old.advance(count)
            new.advance(count)
            if count < ready { return }
        }
    }

    private func subtract(_ old: Samples, from new: Samples) {
        guard !reordered.isEmpty else {
            return wavecrest_subtract(
                new.start, scales.new, old.start, scales.old, old.count, &difference)
        }
        for (channel, source) in alignment.channelOrder.enumerated() {
            for frame in stride(from: 0, to: new.count, by: channelCount) {
                reordered[frame + channel] = new[frame + source]
            }
        }
        wavecrest_subtract(reordered, scales.new, old.start, scales.old, old.count, &difference)
    }

    /// The first frame of the block at which NEW no longer follows OLD.
    private func parting(_ old: Samples) -> Int? {
        difference.withUnsafeBufferPointer { difference in
            guard !alignment.isExact else {
                return old.indices.first { abs(difference[$0]) > tolerance }
            }
            let size = Self.pieceSize * channelCount
            return stride(from: 0, to: old.count, by: size).first {
                let piece = $0..<min($0 + size, old.count)
                let left = Extent(difference.part(piece))
                return left.peak > tolerance && !isCancelled(old.part(piece), leaving: left)
            }
        }.map { $0 / channelCount }
    }

    private func isCancelled(_ old: Samples, leaving left: Extent) -> Bool {
        left.energy < 0.4 * old.energy * Double(scales.old * scales.old)
    }

    private func record(_ old: Samples, _ new: Samples, at frames: Range<Int>) {
        difference.withUnsafeBufferPointer { whole in
            let difference = whole.part(old.indices)
            let left = Extent(difference)
            residual.add(left)
            let oldPeak = peaks.add(old, to: .old, at: frames)
            let newPeak = peaks.add(new, to: .new, at: frames)
            if left.peak > 0 { peaks.add(difference, to: .difference, at: frames) }
            if min(oldPeak, newPeak) > 1e-4 {
                sounding += frames.count
                if left.energy == 0 || isCancelled(old, leaving: left) { cancelled += frames.count }
            }
            guard left.peak > tolerance,
                let first = difference.firstIndex(where: { abs($0) > tolerance }),
                let last = difference.lastIndex(where: { abs($0) > tolerance })
            else { return }
            let changed = first / channelCount..<last / channelCount + 1
            regions.add(
                Region(
                    kind: .changed, start: frames.lowerBound + changed.lowerBound,
                    frameCount: changed.count, extent: left))
        }
    }
}
