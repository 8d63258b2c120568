import WavecrestSystem

extension Store {
    /// Keeps an upload's summary, and its source if that is wanted and fits.
    ///
    /// Adding the same audio again replaces its files, which repairs any damage, and never weakens
    /// its pin. When this returns, a pin survives a power failure. Throws `full`, having changed
    /// nothing, if the summary or the pin does not fit.
    package func add(_ upload: SpooledFile, summary: StoredSummary, keepSource: Bool, pin: Pin?)
        throws
    {
        // When pinning a source, store the new copy even if `keepSource` is false: the copy that is
        // already stored may be damaged.
        let keepSource = keepSource || (pin == .source && entry(upload.id)?.hasSource == true)
        let pin = keepSource ? pin : pin.map { _ in .summary }
        try commit(upload.id, summary: summary, upload: keepSource ? upload : nil, pin: pin)
    }

    /// Stores a summary with no upload: one that was made again from the source, or that came from
    /// the object store with its pin.
    ///
    /// `pin` may be `.source` although the source is not here yet. It is then protected as soon as
    /// `addSource` brings it.
    package func putSummary(_ summary: StoredSummary, for id: AudioID, pin: Pin? = nil) throws {
        try commit(id, summary: summary, upload: nil, pin: pin)
    }

    /// Gives an entry its source back, if the entry is still here and the source fits.
    package func addSource(_ upload: SpooledFile) throws {
        if entry(upload.id)?.pin == .source { try onDisk { try upload.file.sync() } }
        try changing {
            guard record(upload.id) != nil else { return }
            try placeSource(upload, isPinned: entry(upload.id)?.pin == .source)
            if record(upload.id)?.pin == .source { try sync(upload.id, upTo: .source) }
            makeRoom(for: upload.id)
        }
    }

    private func commit(_ id: AudioID, summary: StoredSummary, upload: SpooledFile?, pin: Pin?)
        throws
    {
        let sealed = SealedFile(summary)
        let part = EntryFile(
            .summary, tag: UInt64(clamping: summary.sourceSize),
            size: summary.bytes.count + SealedFile.trailerSize)
        // Write the file before entering `changing`, so that other callers need not wait for the
        // disk.
        let file = try stage(sealed.payload, trailer: sealed.trailer(label: id.digest))
        try onDisk {
            let held = [pin, entry(id)?.pin]
            if held != [nil, nil] { try file.descriptor.sync() }
            if held.contains(.source) { try upload?.file.sync() }
        }
        try changing {
            let oldPin = record(id)?.pin
            let newPin = [pin, oldPin].compactMap(\.self).max()
            var parts = [part]
            if let newPin { parts.append(EntryFile(newPin)) }
            if let upload, pin == .source { parts.append(EntryFile(upload)) }
            try requireRoom(for: parts, in: id)

            if revisionOfSummary(id) != summary.revision {
                try remove(from: id) { $0.kind == .derived }
            }
            if oldPin != nil { try file.descriptor.sync() }
            try place(file, as: part, in: id)
            index.withLock { $0.update(id) { $0.sourceSize = summary.sourceSize } }
            // The summary now takes room, so evict to keep the budget even if a later step fails.
            defer { makeRoom(for: id) }
            if let upload { try placeSource(upload, isPinned: newPin == .source) }
            if let newPin { try placePin(newPin, on: id) }
        }
    }

    private func revisionOfSummary(_ id: AudioID) -> Int? {
        guard let part = record(id)?.part(.summary) else { return nil }
        return try? SealedFile.revision(of: .open(directory.path(of: part, in: id)))
    }

    private func placeSource(_ upload: SpooledFile, isPinned: Bool) throws {
        guard let record = record(upload.id) else { return }
        let part = EntryFile(upload)
        let needed = record.bytes - record.sourceBytes + part.bytes
        let room = index.withLock {
            isPinned ? $0.room(for: upload.id) : $0.roomWithSource(for: upload.id)
        }
        // Replacing a source that is already stored takes no more room.
        guard needed <= room || record.hasSource else { return }
        var file = upload.temporary
        if file.isMoved {
            // An earlier call has already moved this temporary file into the store. If that source
            // has been evicted since, copy the bytes from the open descriptor.
            guard !record.hasSource else { return }
            file = try directory.stage()
            try upload.file.forEachBlock { try file.descriptor.write($0) }
        }
        if isPinned { try file.descriptor.sync() }
        try place(file, as: part, in: upload.id)
        // The kernel's file times advance only every few milliseconds, so a write just after this
        // one could leave the date unchanged. Set a precise date, which any later write will
        // change.
        Timestamp.now.stamp(directory.path(of: part, in: upload.id))
        markSourceVerified(upload.id, try file.descriptor.status())
    }
}

extension EntryFile {
    fileprivate init(_ upload: SpooledFile) {
        self.init(.source, tag: upload.checksum, size: upload.size)
    }
}
