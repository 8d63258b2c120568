import Dispatch
import Synchronization
import WavecrestSystem

/// Audio files and their summaries on disk, addressed by id and kept within a budget of bytes.
///
/// `entry`, `touch` and `usage` never wait for the disk. All other calls block. Files are never
/// changed in place, so a read that has begun can finish even if its entry is evicted or deleted.
package final class Store: Sendable {
    private static let secondsToFlush = 10.0

    let directory: StoreDirectory
    /// This lock is never held during I/O, since the event loop takes it.
    let index: Mutex<Index>
    /// Serialises the creating and removing of files, so that the disk and the index change in the
    /// same order.
    private let changes = DispatchQueue(label: "wavecrest.store")
    let trash = Trash()
    /// The ids that the change under way has put in the trash.
    let evicted = Mutex<[AudioID]>([])
    let hasFoundDiskFull = Atomic(false)
    let report: StoreEvent.Observer

    /// Opens or creates a store, and evicts down to `budget`. With none, nothing is evicted.
    package init(
        directory path: String, budget: Int?, report: @escaping StoreEvent.Observer = { _ in }
    ) throws {
        let directory = try onDisk { try StoreDirectory(path) }
        var records = try onDisk { try directory.scan() }
        for record in records where !record.isViable {
            if record.pin != nil { report(.damaged(record.id, file: "summary", isPinned: true)) }
            for part in record.parts { try? Files.remove(directory.path(of: part, in: record.id)) }
        }
        records.removeAll { !$0.isViable }
        self.directory = directory
        self.report = report
        index = Mutex(Index(budget: budget, records: consume records))
        try changing { evict(sparing: nil) }
    }

    deinit { flush() }

    package var usage: StoreUsage { index.withLock { $0.usage } }

    /// Describes an entry, without counting as a use of it.
    package func entry(_ id: AudioID) -> Entry? {
        record(id).map { Entry(hasSource: $0.hasSource, pin: $0.pin, sourceSize: $0.sourceSize) }
    }

    /// Marks an entry as just used, as when a reply comes from the memory cache. Reading a summary
    /// or a source does this by itself. Returns false if the id is unknown.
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

    /// Writes each entry's time of last use to disk now. Otherwise that happens within ten seconds.
    package func flush() {
        while let record = index.withLock({ $0.takeUnsavedUse() }) {
            guard let summary = record.part(.summary) else { continue }
            record.lastUse.stamp(directory.path(of: summary, in: record.id))
        }
    }

    package func makeSpool() throws -> Spool { try Spool(in: self) }

    /// A nameless file on the store's disk, which goes away with its descriptor.
    package func makeScratchFile() throws -> FileDescriptor {
        try .temporary(in: directory.temporary)
    }

    /// Removes audio, its pin, its links and all that was derived from it. False if it is unknown.
    @discardableResult
    package func delete(_ id: AudioID) throws -> Bool {
        try changing {
            try trash.empty(id)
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

    func record(_ id: AudioID) -> IndexRecord? { index.withLock { $0[id] } }

    /// Runs `body` while no other change runs. What it evicts is unlinked afterwards, so that the
    /// next change need not wait for that.
    func changing<Value>(_ body: () throws -> Value) throws -> Value {
        let (result, ids) = changes.sync {
            (Result(catching: body), evicted.withLock { exchange(&$0, with: []) })
        }
        return try onDisk {
            for id in ids { try trash.empty(id) }
            return try result.get()
        }
    }
}

// The steps that change the store. Call them only inside `changing`.
extension Store {
    func place(_ file: TemporaryFile, as part: EntryFile, in id: AudioID) throws {
        try trash.empty(id)
        try directory.place(file, as: part, in: id)
        let displaced = index.withLock { $0.update(id) { $0.insert(part) } }
        for part in displaced { try Files.remove(directory.path(of: part, in: id)) }
    }

    /// Removes some files of an entry at once.
    func remove(from id: AudioID, where isDoomed: (EntryFile) -> Bool) throws {
        for part in record(id)?.doomed(where: isDoomed) ?? [] {
            try Files.remove(directory.path(of: part, in: id))
            index.withLock { $0.update(id) { $0.parts.removeAll { $0 == part } } }
        }
    }
}
