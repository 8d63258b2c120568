import Glibc
import WavecrestCrypto
import WavecrestSystem

extension Store {
    /// Reads an entry's summary. Returns nil if it is missing or damaged; the caller can then make
    /// a new one if the entry still has its source.
    package func summary(_ id: AudioID) throws -> StoredSummary? {
        guard let part = record(id)?.part(.summary) else { return nil }
        return try readSealed(part, in: id, label: id.digest)?.summary
    }

    /// Opens an entry's summary, for reading in pieces. Its checksum is not tested.
    package func openSummary(_ id: AudioID) throws -> SummaryFile? {
        guard let part = record(id)?.part(.summary) else { return nil }
        return try read(part, in: id) { try SummaryFile($0, size: $1.st_size) }
    }

    /// Like `openSummary`, but first reads it through to test its checksum.
    @discardableResult
    package func verifiedSummary(_ id: AudioID) throws -> SummaryFile? {
        guard let part = record(id)?.part(.summary) else { return nil }
        return try read(part, in: id) { file, status in
            let summary = try SummaryFile(file, size: status.st_size)
            return try summary?.isIntact(as: id) == true ? summary : nil
        }
    }

    /// Opens an entry's source. Returns nil if it was evicted or is damaged.
    ///
    /// The whole file is read to verify its checksum the first time that this process uses it, and
    /// again whenever its size or date changes.
    package func source(_ id: AudioID) throws -> FileDescriptor? {
        guard let record = record(id), let part = record.part(.source) else { return nil }
        return try read(part, in: id) { file, status in
            if status.fingerprint == record.verifiedSource { return file }
            var checksum = Checksum()
            try file.forEachBlock { checksum.update($0) }
            guard checksum.finalize() == part.tag else { return nil }
            markSourceVerified(id, status)
            return file
        }
    }

    func markSourceVerified(_ id: AudioID, _ status: stat) {
        index.withLock { index in
            if index[id] != nil { index.update(id) { $0.verifiedSource = status.fingerprint } }
        }
    }

    func readSealed(_ part: EntryFile, in id: AudioID, label: [UInt8]) throws -> SealedFile? {
        try read(part, in: id) { file, status in
            guard status.st_size <= SealedFile.sizeLimit else { return nil }
            return SealedFile(opening: try file.read(upTo: status.st_size, at: 0), label: label)
        }
    }

    /// Opens a file of an entry and passes it to `check`. If that returns a value, the entry counts
    /// as used. If it returns nil, the file is damaged, and is removed and reported.
    private func read<Value>(
        _ part: EntryFile, in id: AudioID, check: (FileDescriptor, stat) throws -> Value?
    ) throws -> Value? {
        try onDisk {
            let path = directory.path(of: part, in: id)
            let file = try FileDescriptor.openIfPresent(path)
            if let file, let value = try check(file, file.status()) {
                touch(id)
                return value
            }
            let damaged = try file?.status().st_ino
            try changing {
                // Another request may have replaced the damaged file with a good one meanwhile.
                if let current = Files.status(path), current.st_ino != damaged { return }
                // Or it may have been evicted or deleted, which is no damage.
                guard let record = record(id), record.parts.contains(where: part.hasName) else {
                    return
                }
                let isPinned =
                    part.kind == .summary && record.pin != nil
                    || part.kind == .source && record.pin == .source
                report(.damaged(id, file: part.kind.rawValue, isPinned: isPinned))
                try remove(from: id) { $0.hasName(of: part) }
            }
            // Keep the damaged file open until here. Otherwise a new file could get its inode
            // number, and be mistaken for it above.
            withExtendedLifetime(file) {}
            return nil
        }
    }
}

extension stat {
    /// Changes when a file is written or replaced.
    fileprivate var fingerprint: Int {
        [Int(truncatingIfNeeded: st_ino), st_size, st_mtim.tv_sec, st_mtim.tv_nsec].hashValue
    }
}
