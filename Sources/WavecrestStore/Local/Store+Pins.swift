import WavecrestSystem

extension Store {
    /// Pins stored audio, replacing any earlier pin. When this returns, the pin survives a power
    /// failure.
    ///
    /// Throws `notFound`, `sourceEvicted` or `full`, having changed nothing.
    package func pin(_ id: AudioID, _ pin: Pin) throws {
        // Read the data first. That verifies its checksums, so that damaged data is never pinned.
        let summary = try verifiedSummary(id)
        try onDisk { try summary?.file.sync() }
        if pin == .source, let source = try source(id) { try onDisk { try source.sync() } }
        try changing {
            guard let record = record(id), summary != nil || pin == .source else {
                throw StoreError.notFound
            }
            guard record.hasSource || pin == .summary else { throw StoreError.sourceEvicted }
            try setPin(pin, on: id)
        }
    }

    /// Lets audio be evicted again. Unknown or unpinned audio is no error.
    package func unpin(_ id: AudioID) throws { try changing { try setPin(nil, on: id) } }

    /// Called inside `changing`.
    func setPin(_ pin: Pin?, on id: AudioID) throws {
        guard let record = record(id), pin != nil || record.pin != nil else { return }
        if let pin {
            try requireRoom(for: [EntryFile(pin)], in: id)
            try placePin(pin, on: id)
        } else {
            try remove(from: id) { $0.kind == .pin }
            try directory.syncNames(of: id)
        }
        touch(id)
        evict(sparing: nil)
    }

    /// Syncs the data before it creates the pin's file, so that a power failure cannot leave a pin
    /// without its data.
    func placePin(_ pin: Pin, on id: AudioID) throws {
        try sync(id, upTo: pin)
        guard record(id)?.pin != pin else { return }
        try place(directory.stage(), as: EntryFile(pin), in: id)
        try directory.syncNames(of: id)
    }

    func sync(_ id: AudioID, upTo pin: Pin) throws {
        for part in record(id)?.parts ?? []
        where part.kind == .summary || (part.kind == .source && pin == .source) {
            try FileDescriptor.open(directory.path(of: part, in: id)).sync()
        }
        try directory.syncNames(of: id)
    }
}
