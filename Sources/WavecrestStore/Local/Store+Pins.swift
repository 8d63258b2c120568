import WavecrestSystem

extension Store {
    /// Sets the pin of stored audio, higher or lower. It is durable on return.
    ///
    /// Throws `notFound`, `sourceEvicted` or `full`, having changed nothing.
    package func pin(_ id: AudioID, _ pin: Pin) throws {
        // A pin promises whole data, and reading is what finds damage.
        let hasSummary = try summary(id) != nil
        if pin == .source, let source = try source(id) { try onDisk { try source.sync() } }
        try changing {
            guard let record = record(id), hasSummary || pin == .source else {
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
            try requireRoom(for: [Part(pin)], in: id)
            try placePin(pin, on: id)
        } else {
            try remove(from: id) { $0.kind == .pin }
            try directory.syncNames(of: id)
        }
        touch(id)
        try evict(sparing: nil)
    }

    /// The data reaches the disk before the pin's file exists, so no pin is found without it.
    func placePin(_ pin: Pin, on id: AudioID) throws {
        try sync(id, upTo: pin)
        guard record(id)?.pin != pin else { return }
        try place(directory.stage(), as: Part(pin), in: id)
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
