import WavecrestAdmission
import WavecrestDecoding
import WavecrestStore
import WavecrestSystem

/// Reads summaries from the store and the bucket, and keeps the recent ones in memory. Of a large
/// summary it keeps only the outline.
final class StoredSummaries: Sendable {
    private struct Key: Hashable {
        let id: AudioID
        var tracks = TrackSelection.default
    }

    private enum Kept {
        case whole(AudioRecord)
        case outline(SummaryOutline, AudioID)

        var id: AudioID? {
            switch self {
            case .whole(let record): record.id
            case .outline(_, let id): id
            }
        }
    }

    /// About what a record takes in memory besides its levels. Without it, any number of very short
    /// files would fit in the budget.
    private static let overhead = 1024
    private static let largestSummary = 64_000_000

    private let storage: Storage
    private let admission: Admission
    private let kept: LRUCache<Key, Kept>

    /// `budget` is the bytes that may be kept in memory.
    init(_ storage: Storage, admission: Admission, budget: @escaping CacheBudget) {
        self.storage = storage
        self.admission = admission
        kept = LRUCache(budget: budget)
    }

    /// A summary that is wholly in memory.
    func inMemory(_ id: AudioID, tracks: TrackSelection = .default) -> AudioRecord? {
        if case .whole(let record) = kept[Key(id: id, tracks: tracks)] { record } else { nil }
    }

    func keep(_ record: AudioRecord, tracks: TrackSelection = .default) {
        guard let id = record.id else { return }
        let cost = record.summarized.summary.byteCount + Self.overhead
        kept.insert(.whole(record), for: Key(id: id, tracks: tracks), cost: cost)
    }

    func forget(_ id: AudioID) { kept.removeAll { $0.id == id } }
    func forgetAll() { kept.removeAll() }
    func trim() { kept.trim() }

    /// Reads the store's summary: through its outline if it has one, and else whole. Nil if it is
    /// missing or damaged.
    func read(_ id: AudioID) async throws -> AudioRecord? {
        let (record, size) = try await storage.onDisk { store -> (AudioRecord?, Int) in
            guard let file = try store.openSummary(id) else { return (nil, 0) }
            guard file.size > SummaryOutline.threshold else { return (try self.readWhole(id), 0) }
            return (try self.outline(of: file, id).map { self.record(id, $0, file) }, file.size)
        }
        guard record == nil, size > 0 else { return record }
        let place = try await admission.enter(Self.demand(toLoad: size))
        defer { place.leave() }
        return try await storage.onDisk { _ in try self.readWhole(id) }
    }

    /// Copies a summary from the bucket into the store. Nil if the bucket has none.
    func download(_ id: AudioID) async throws -> AudioRecord? {
        var place: Place?
        defer { place?.leave() }
        let found = try await storage.bucket?.summary(id, large: SummaryOutline.threshold) {
            place = try await admission.enter(Self.demand(toLoad: Self.largestSummary))
        }
        guard let (summary, pin) = found else { return nil }
        return try await storage.onDisk { store in
            guard let record = AudioRecord(id, summary) else { return nil }
            // If the store has no room for a copy, the next request reads the bucket again.
            try? store.putSummary(summary, for: id, pin: pin)
            return self.settle(record, stored: summary)
        }
    }

    /// Keeps a summary that the store has just been given as `stored`. Returns the record to use
    /// from now on, which for a large summary holds little memory. Blocks.
    func settle(_ whole: AudioRecord, stored: StoredSummary) -> AudioRecord {
        guard let id = whole.id, let outline = SummaryOutline(of: stored, whole.summarized, id: id),
            let file = try? storage.store.openSummary(id), file.seal == outline.seal
        else {
            keep(whole)
            return whole
        }
        try? storage.store.putDerived(
            outline.bytes, for: id, key: SummaryOutline.key(seal: file.seal))
        return record(id, outline, file)
    }

    private func readWhole(_ id: AudioID) throws -> AudioRecord? {
        guard let stored = try storage.store.summary(id) else { return nil }
        return AudioRecord(id, stored).map { settle($0, stored: stored) }
    }

    private func outline(of file: SummaryFile, _ id: AudioID) throws -> SummaryOutline? {
        if case .outline(let known, _) = kept[Key(id: id)], known.seal == file.seal { return known }
        return try storage.store.derived(id, key: SummaryOutline.key(seal: file.seal))
            .flatMap { try? SummaryOutline(bytes: $0) }
    }

    /// The record holds the file open, so it is not cached: an evicted file would keep its space.
    private func record(_ id: AudioID, _ outline: SummaryOutline, _ file: SummaryFile)
        -> AudioRecord
    {
        kept.insert(
            .outline(outline, id), for: Key(id: id), cost: outline.byteCount + Self.overhead)
        // Testing the whole file has the store drop it and report it.
        return outline.record(of: id, reading: file) { [store = storage.store] in
            _ = try? store.verifiedSummary(id)
        }
    }

    private static func demand(toLoad bytes: Int) -> Demand {
        Demand(.loading, Cost(seconds: Double(bytes) * 2e-9, memory: bytes * 3 / 2))
    }
}
