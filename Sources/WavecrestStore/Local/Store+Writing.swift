import WavecrestSystem

extension Store {
    /// Keeps an upload's summary, and its source if that is wanted and fits.
    ///
    /// Adding audio again mends its files, and never lowers its pin. A pin is durable on return.
    /// Throws `full`, having changed nothing, if the summary or the pin does not fit.
    package func add(_ upload: Upload, summary: StoredSummary, keepSource: Bool, pin: Pin?) throws {
        // A source that is here already may be damaged, so a pin takes the one that has just come.
        let keepSource = keepSource || (pin == .source && entry(upload.id)?.hasSource == true)
        let pin = keepSource ? pin : pin.map { _ in .summary }
        try commit(upload.id, summary: summary, upload: keepSource ? upload : nil, pin: pin)
    }

    /// Keeps a summary that was made again, or that came from the bucket with its pin.
    ///
    /// A pin of the source that is given here holds the source from when it arrives.
    package func putSummary(_ summary: StoredSummary, for id: AudioID, pin: Pin? = nil) throws {
        try commit(id, summary: summary, upload: nil, pin: pin)
    }

    /// Gives an entry its source back, if the entry is still here and the source fits.
    package func addSource(_ upload: Upload) throws {
        if entry(upload.id)?.pin == .source { try onDisk { try upload.file.sync() } }
        try changing {
            guard record(upload.id) != nil else { return }
            try placeSource(upload, isPinned: entry(upload.id)?.pin == .source)
            if record(upload.id)?.pin == .source { try sync(upload.id, upTo: .source) }
            try makeRoom(for: upload.id)
        }
    }

    private func commit(_ id: AudioID, summary: StoredSummary, upload: Upload?, pin: Pin?) throws {
        let envelope = Envelope(summary)
        let part = Part(
            .summary, tag: UInt64(clamping: summary.sourceSize),
            size: summary.bytes.count + Envelope.trailerSize)
        // The slow writing comes first, while others can still change the store.
        let file = try onDisk {
            let file = try directory.stage(envelope.payload, envelope.trailer(label: id.digest))
            let held = [pin, entry(id)?.pin]
            if held != [nil, nil] { try file.descriptor.sync() }
            if held.contains(.source) { try upload?.file.sync() }
            return file
        }
        try changing {
            let oldPin = record(id)?.pin
            let newPin = [pin, oldPin].compactMap(\.self).max()
            var parts = [part]
            if let newPin { parts.append(Part(newPin)) }
            if let upload, pin == .source { parts.append(Part(upload)) }
            try requireRoom(for: parts, in: id)

            if revisionOfSummary(id) != summary.revision {
                try remove(from: id) { $0.kind == .derived }
            }
            if oldPin != nil { try file.descriptor.sync() }
            try place(file, as: part, in: id)
            index.withLock { $0.update(id) { $0.sourceSize = summary.sourceSize } }
            // Even if a later step fails, what was placed has to be paid for.
            defer { try? makeRoom(for: id) }
            if let upload { try placeSource(upload, isPinned: newPin == .source) }
            if let newPin { try placePin(newPin, on: id) }
        }
    }

    private func revisionOfSummary(_ id: AudioID) -> Int? {
        guard let part = record(id)?.part(.summary) else { return nil }
        return try? Envelope.revision(of: .open(directory.path(of: part, in: id)))
    }

    private func placeSource(_ upload: Upload, isPinned: Bool) throws {
        guard let record = record(upload.id) else { return }
        let part = Part(upload)
        let needed = record.bytes - record.sourceBytes + part.bytes
        let room = index.withLock {
            isPinned ? $0.room(for: upload.id) : $0.roomWithSource(for: upload.id)
        }
        // One that is here already is only mended, which takes no room.
        guard needed <= room || record.hasSource else { return }
        var file = upload.temporary
        if file.isMoved {
            // This upload was added before, so its file has no name left to move.
            guard !record.hasSource else { return }
            file = try directory.stage()
            try upload.file.forEachBlock { try file.descriptor.write($0) }
        }
        if isPinned { try file.descriptor.sync() }
        try place(file, as: part, in: upload.id)
        // The kernel dates writes coarsely. After this finer date, any write shows as a change.
        Timestamp.now.stamp(directory.path(of: part, in: upload.id))
        markSourceVerified(upload.id, try file.descriptor.status())
    }
}

extension Part {
    fileprivate init(_ upload: Upload) {
        self.init(.source, tag: upload.checksum, size: upload.size)
    }
}
