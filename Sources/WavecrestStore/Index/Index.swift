/// The in-memory list of entries, which decides what to evict next. It does no I/O, and each step
/// takes constant time.
///
/// A slot is an index into `records`. It stays the same for as long as its entry exists.
struct Index {
    enum Victim: Equatable {
        case source(AudioID)
        case entry(AudioID)
    }

    let budget: Int?
    var evictions = 0

    private var records: [IndexRecord]
    private var slots: [AudioID: Int32] = [:]
    private var freeSlots: [Int32] = []
    private var slotsOfLinks: [UInt64: Int32] = [:]
    private var unsavedUses: [Int32] = []
    private var evictableEntries = RecencyList()
    private var evictableSources = RecencyList()
    private var clock: Timestamp = 0

    private var bytes = 0
    private var pinnedBytes = 0
    private var evictableSourceBytes = 0
    private var missingPinnedSources = 0
    private var summaryBytes: Int { bytes - pinnedBytes - evictableSourceBytes }

    init(budget: Int?, records: consuming [IndexRecord]) {
        records.sort { $0.lastUse < $1.lastUse }
        self.budget = budget
        self.records = records
        slots.reserveCapacity(self.records.count)
        for slot in self.records.indices { enter(Int32(slot)) }
        clock = self.records.last?.lastUse ?? 0
    }

    var ids: [AudioID] { Array(slots.keys) }

    var usage: StoreUsage {
        StoreUsage(
            bytes: bytes, budget: budget, entries: slots.count, pinnedBytes: pinnedBytes,
            evictions: evictions, missingPinnedSources: missingPinnedSources)
    }

    subscript(id: AudioID) -> IndexRecord? { slots[id].map { records[Int($0)] } }

    func owner(ofLink tag: UInt64) -> AudioID? { slotsOfLinks[tag].map { records[Int($0)].id } }

    /// The most bytes that this entry could take, if everything else that is not pinned were
    /// evicted.
    func room(for id: AudioID) -> Int {
        budget.map { $0 - pinnedBytes + (self[id]?.pinnedBytes ?? 0) } ?? .max
    }

    /// The most bytes that this entry could take together with its source.
    ///
    /// An unpinned source may not displace the summaries of other entries from their half of the
    /// budget. Otherwise one large upload could empty the store.
    func roomWithSource(for id: AudioID) -> Int {
        guard let budget, let record = self[id], record.pin != .source else { return room(for: id) }
        let own = record.bytes - record.sourceBytes - record.pinnedBytes
        return room(for: id) - max(0, min(summaryBytes - own, (budget - pinnedBytes) / 2))
    }

    /// What to evict next, or nil when the budget is kept or only pins are left.
    ///
    /// Take the budget that remains after pinned bytes. While summaries use less than half of it,
    /// the oldest source is evicted. Once they use more, the oldest entry is evicted whole.
    /// Otherwise summaries would pile up until no source fitted. A `limit` takes the place of the budget.
    func victim(sparing id: AudioID?, limit: Int? = nil) -> Victim? {
        guard let budget = limit ?? budget, bytes > budget else { return nil }
        let spared = id.flatMap { slots[$0] }
        let source = evictableSources.oldest(except: spared).map { records[Int($0)] }
        guard let entry = evictableEntries.oldest(except: spared).map({ records[Int($0)] }) else {
            return source.map { .source($0.id) }
        }
        // A source can be older than every unpinned entry only if its own summary is pinned. Evict
        // it in its turn, since it will never be evicted as part of a whole entry.
        if let source, summaryBytes < (budget - pinnedBytes) / 2 || source.lastUse < entry.lastUse {
            return .source(source.id)
        }
        return .entry(entry.id)
    }

    /// Changes an entry's record, and creates it first if the id is new. A record that is left with
    /// no files is removed.
    mutating func update<Result>(_ id: AudioID, _ change: (inout IndexRecord) -> Result) -> Result {
        let slot = slots[id] ?? makeSlot(for: id)
        count(slot, sign: -1)
        for part in records[Int(slot)].parts where part.kind == .link {
            if slotsOfLinks[part.tag] == slot { slotsOfLinks[part.tag] = nil }
        }
        defer { enter(slot) }
        return change(&records[Int(slot)])
    }

    /// Marks an entry as the most recently used. Returns true if this is the first use since the
    /// last flush, in which case the caller schedules a flush. Returns nil if the id is unknown.
    mutating func touch(_ id: AudioID, at time: Timestamp) -> Bool? {
        guard let slot = slots[id] else { return nil }
        clock = max(time, clock + 1)
        records[Int(slot)].lastUse = clock
        evictableEntries.touch(slot)
        evictableSources.touch(slot)
        guard !records[Int(slot)].hasUnsavedUse else { return false }
        records[Int(slot)].hasUnsavedUse = true
        unsavedUses.append(slot)
        return unsavedUses.count == 1
    }

    mutating func takeUnsavedUse() -> IndexRecord? {
        guard let slot = unsavedUses.popLast() else { return nil }
        records[Int(slot)].hasUnsavedUse = false
        return records[Int(slot)]
    }

    private mutating func makeSlot(for id: AudioID) -> Int32 {
        guard let slot = freeSlots.popLast() else {
            records.append(IndexRecord(id: id))
            return Int32(records.count - 1)
        }
        // A reused slot may still be in `unsavedUses`. Keep its flag, so that it is not added
        // twice.
        records[Int(slot)] = IndexRecord(id: id, hasUnsavedUse: records[Int(slot)].hasUnsavedUse)
        return slot
    }

    private mutating func enter(_ slot: Int32) {
        let record = records[Int(slot)]
        let isLive = !record.parts.isEmpty
        slots[record.id] = isLive ? slot : nil
        if !isLive { freeSlots.append(slot) }
        count(slot, sign: 1)
        for part in record.parts where part.kind == .link { slotsOfLinks[part.tag] = slot }
        evictableEntries.set(slot, isMember: isLive && record.pin == nil)
        evictableSources.set(slot, isMember: record.hasSource && record.pin != .source)
    }

    private mutating func count(_ slot: Int32, sign: Int) {
        let record = records[Int(slot)]
        bytes += sign * record.bytes
        pinnedBytes += sign * record.pinnedBytes
        if record.lacksPinnedSource { missingPinnedSources += sign }
        if record.pin != .source { evictableSourceBytes += sign * record.sourceBytes }
    }
}
