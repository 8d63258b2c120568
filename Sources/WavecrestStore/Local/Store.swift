import Dispatch
import Synchronization
import WavecrestSystem

/// Audio and its summaries on disk, by content, within a budget of bytes.
///
/// `entry`, `touch` and `usage` never wait for the disk. All other calls block. A file is never
/// changed in place, so a read that has begun ends whole, whatever becomes of its entry.
package final class Store: Sendable {
    private static let secondsToFlush = 10.0

    let directory: StoreDirectory
    /// Never held over I/O.
    let index: Mutex<Index>
    /// Names on disk change one caller at a time, so the index changes in the same order.
    private let changes = DispatchQueue(label: "wavecrest.store")

    /// Opens or creates a store, and evicts down to `budget`. With none, nothing is evicted.
    package init(directory path: String, budget: Int?) throws {
        let directory = try onDisk { try StoreDirectory(path) }
        var records = try onDisk { try directory.scan() }
        for record in records where !record.isViable {
            for part in record.parts { try? Files.remove(directory.path(of: part, in: record.id)) }
        }
        records.removeAll { !$0.isViable }
        self.directory = directory
        index = Mutex(Index(budget: budget, records: consume records))
        try changing { try evict(sparing: nil) }
    }

    deinit { flush() }

    package var usage: StoreUsage { index.withLock { $0.usage } }

    /// This is not a use.
    package func entry(_ id: AudioID) -> Entry? {
        record(id).map { Entry(hasSource: $0.hasSource, pin: $0.pin, sourceSize: $0.sourceSize) }
    }

    /// Counts a use, such as a reply from memory. Reads count themselves. False if it is unknown.
    @discardableResult
    package func touch(_ id: AudioID) -> Bool {
        let now = Timestamp.now
        guard let isFirstUnsaved = index.withLock({ $0.touch(id, at: now) }) else { return false }
        if isFirstUnsaved {
            DispatchQueue.global(qos: .utility).asyncAfter(deadline: .now() + Self.secondsToFlush) {
                [weak self] in self?.flush()
            }
        }
        return true
    }

    /// Saves the order of use now, as otherwise happens within a few seconds.
    package func flush() {
        while let record = index.withLock({ $0.takeUnsavedUse() }) {
            guard let summary = record.part(.summary) else { continue }
            record.lastUse.stamp(directory.path(of: summary, in: record.id))
        }
    }

    package func makeSpool() throws -> Spool { try Spool(in: directory.temporary) }

    /// Removes audio, its pin, its links and all that was derived from it. False if it is unknown.
    @discardableResult
    package func delete(_ id: AudioID) throws -> Bool {
        try changing {
            guard record(id) != nil else { return false }
            try remove(from: id) { _ in true }
            try directory.syncNames(of: id)
            return true
        }
    }

    /// Removes all that is not pinned.
    package func clear() throws {
        for id in index.withLock({ $0.ids }) {
            try changing {
                switch record(id)?.pin {
                case nil: try remove(from: id) { _ in true }
                case .summary: try remove(from: id) { $0.kind == .source }
                case .source: break
                }
            }
        }
    }

    func record(_ id: AudioID) -> Record? { index.withLock { $0[id] } }

    func changing<Value>(_ body: () throws -> Value) throws -> Value {
        try onDisk { try changes.sync(execute: body) }
    }
}

// The steps of which changes are made. Each is called inside `changing`.
extension Store {
    func place(_ file: TemporaryFile, as part: Part, in id: AudioID) throws {
        try directory.place(file, as: part, in: id)
        let displaced = index.withLock { $0.update(id) { $0.insert(part) } }
        for part in displaced { try Files.remove(directory.path(of: part, in: id)) }
    }

    /// Removes some parts of an entry, and the rest too if they cannot stand alone.
    func remove(from id: AudioID, where isDoomed: (Part) -> Bool) throws {
        guard let record = record(id) else { return }
        let rest = Record(id: id, parts: record.parts.filter { !isDoomed($0) })
        for kind in Part.Kind.allCases {
            for part in record.parts where part.kind == kind && (isDoomed(part) || !rest.isViable) {
                try Files.remove(directory.path(of: part, in: id))
                index.withLock { $0.update(id) { $0.parts.removeAll { $0 == part } } }
            }
        }
    }

    func evict(sparing spared: AudioID?) throws {
        while let victim = index.withLock({ $0.victim(sparing: spared) }) {
            switch victim {
            case .source(let id): try remove(from: id) { $0.kind == .source }
            case .entry(let id): try remove(from: id) { _ in true }
            }
            index.withLock { $0.evictions += 1 }
        }
    }

    /// Evicts others for an entry that has grown, and its own source if that can no longer fit.
    func makeRoom(for id: AudioID) throws {
        touch(id)
        if let record = record(id), record.pin != .source, record.bytes > room(for: id) {
            try remove(from: id) { $0.kind == .source }
        }
        try evict(sparing: id)
    }

    func room(for id: AudioID) -> Int { index.withLock { $0.room(for: id) } }

    /// Throws unless an entry can have these parts without harm to any pin.
    func requireRoom(for parts: [Part], in id: AudioID) throws {
        let before = record(id) ?? Record(id: id)
        var after = before
        for part in parts { after.insert(part) }
        let needed = after.pin == nil ? after.bytes - after.sourceBytes : after.pinnedBytes
        // Pins may exceed a budget that was lowered. They may stay so, but not grow.
        guard needed <= max(room(for: id), before.pinnedBytes) else {
            throw StoreError.overBudget(needed: needed, room: room(for: id))
        }
    }
}
