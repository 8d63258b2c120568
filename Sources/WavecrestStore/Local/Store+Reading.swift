import Glibc
import WavecrestCrypto
import WavecrestSystem

extension Store {
    /// Nil if it is missing or damaged. If the entry then remains, its source can make another.
    package func summary(_ id: AudioID) throws -> StoredSummary? {
        guard let part = record(id)?.part(.summary) else { return nil }
        return try readEnvelope(part, in: id, label: id.digest)?.summary
    }

    /// Nil if it was evicted or is damaged.
    ///
    /// A source is read through once in a process, and again whenever its size or date changes.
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

    func readEnvelope(_ part: Part, in id: AudioID, label: [UInt8]) throws -> Envelope? {
        try read(part, in: id) { file, status in
            guard status.st_size <= Envelope.sizeLimit else { return nil }
            return Envelope(opening: try file.read(upTo: status.st_size, at: 0), label: label)
        }
    }

    /// Counts a use if `check` gives a value. If it gives none, the file is damaged and goes.
    private func read<Value>(
        _ part: Part, in id: AudioID, check: (FileDescriptor, stat) throws -> Value?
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
                // A good file may have taken its name meanwhile.
                if let current = Files.status(path), current.st_ino != damaged { return }
                try remove(from: id) { $0.hasName(of: part) }
            }
            // Until here the open file kept its inode's number from being used again.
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
