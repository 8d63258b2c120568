import Glibc
import WavecrestSystem

// The steps that keep the store within its budget. Call them only inside `changing`.
extension Store {
    /// Evicts until the store holds at most `limit` bytes, which by default is its budget. The
    /// files are unlinked when `changing` ends.
    func evict(sparing spared: AudioID?, downTo limit: Int? = nil) {
        while let victim = index.withLock({ $0.victim(sparing: spared, limit: limit) }) {
            switch victim {
            case .source(let id): discard(from: id) { $0.kind == .source }
            case .entry(let id): discard(from: id) { _ in true }
            }
            index.withLock { $0.evictions += 1 }
        }
    }

    /// Evicts other entries after this one has grown. If it cannot fit even then, its own source is
    /// evicted.
    func makeRoom(for id: AudioID) {
        touch(id)
        if let record = record(id), record.pin != .source, record.bytes > room(for: id) {
            discard(from: id) { $0.kind == .source }
        }
        evict(sparing: id)
    }

    func room(for id: AudioID) -> Int { index.withLock { $0.room(for: id) } }

    /// Throws `full` unless the entry would fit with these files added, without evicting anything
    /// that is pinned.
    func requireRoom(for parts: [EntryFile], in id: AudioID) throws {
        let before = record(id) ?? IndexRecord(id: id)
        var after = before
        for part in parts { after.insert(part) }
        let needed = after.pin == nil ? after.bytes - after.sourceBytes : after.pinnedBytes
        // After the budget is lowered, pinned data may exceed it. Such an entry may keep its size,
        // but may not grow.
        guard needed <= max(room(for: id), before.pinnedBytes) else {
            throw StoreError.overBudget(needed: needed, room: room(for: id))
        }
    }

    private func discard(from id: AudioID, where isDoomed: (EntryFile) -> Bool) {
        let parts = record(id)?.doomed(where: isDoomed) ?? []
        index.withLock { $0.update(id) { $0.parts.removeAll(where: parts.contains) } }
        trash.add(parts.map { directory.path(of: $0, in: id) }, of: id)
        evicted.withLock { $0.append(id) }
    }
}

// The disk may fill up while the store is under its budget, since other programs share it.
extension Store {
    /// The least that is evicted for a full disk, and the least that is free on one that is not full.
    private static let margin = 1 << 20

    /// Whether a write has failed for lack of space, with nothing to evict, and there is still none.
    package var isDiskFull: Bool {
        guard hasFoundDiskFull.load(ordering: .relaxed) else { return false }
        var disk = statvfs()
        if statvfs(directory.root.cPath, &disk) == 0, disk.f_bavail * disk.f_frsize < Self.margin {
            return true
        }
        hasFoundDiskFull.store(false, ordering: .relaxed)
        return false
    }

    /// Runs `write`, which needs about `bytes` of the disk. While the disk is full, it evicts and
    /// tries again. Do not call it inside `changing`.
    func findingSpace<Value>(for bytes: Int, _ write: () throws -> Value) throws -> Value {
        while true {
            do {
                return try write()
            } catch let cause as Errno where cause.code == ENOSPC || cause.code == EDQUOT {
                let freed = try changing {
                    let before = usage.bytes
                    evict(sparing: nil, downTo: before - max(bytes, Self.margin))
                    return before - usage.bytes
                }
                report(.diskFull(freed: freed))
                guard freed == 0 else { continue }
                hasFoundDiskFull.store(true, ordering: .relaxed)
                throw StoreError.diskFull
            } catch let cause as Errno {
                throw StoreError(cause)
            }
        }
    }

    /// Writes a sealed file under a temporary name.
    func stage(_ payload: [UInt8], trailer: [UInt8]) throws -> TemporaryFile {
        let file = try findingSpace(for: payload.count) { try directory.stage(payload, trailer) }
        hasFoundDiskFull.store(false, ordering: .relaxed)
        return file
    }
}
