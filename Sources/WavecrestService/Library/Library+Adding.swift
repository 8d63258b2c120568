import WavecrestDecoding
import WavecrestStore
import WavecrestViews

extension Library {
    /// Summarises audio unless it is known, and keeps what `storing` asks for.
    ///
    /// If the store has no room and nothing was to be pinned, the result says that it is not kept.
    func add(_ arrival: Intake.Arrival, _ storing: Storing, observer: Progress.Observer?)
        async throws -> Recording
    {
        let upload = arrival.upload
        var recording = try await decodes.value(for: upload.id, observer: observer) { report in
            if let known = try await self.current(upload.id) { return known }
            let made = try await self.decoder.summarize(upload.file, as: upload.id, report: report)
            if self.store.entry(upload.id) != nil {
                try await self.replaceSummary(of: upload.id, with: made)
            }
            return storing.extent == .nothing ? made : self.remember(made)
        }
        let wasKept = store.entry(upload.id) != nil
        do {
            if storing.extent != .nothing { try await keep(upload, recording, storing) }
        } catch StoreError.full(let reason) where storing.pin == nil {
            log.write(.warning, "Audio was answered but not stored", [("reason", .string(reason))])
        }
        (recording.file, recording.lease) = (upload.file, arrival.lease)
        recording.isKept = store.entry(upload.id) != nil
        recording.isNew = recording.isKept && !wasKept
        return recording
    }

    /// The summary that a decode would make, if it is to be had for less.
    private func current(_ id: AudioID) async throws -> Recording? {
        var known = recent[id]
        // Whatever went wrong there, the upload makes up for it.
        if known == nil { known = try? await find(id) }
        try Task.checkCancellation()
        return known?.revision == decoderRevision ? known : nil
    }

    private func replaceSummary(of id: AudioID, with made: Recording) async throws {
        try await disk.run { try self.store.putSummary(made.storedSummary, for: id) }
        forget(id)
    }

    private func keep(_ upload: SpooledFile, _ recording: Recording, _ storing: Storing)
        async throws
    {
        let (entry, keepsSource) = (store.entry(upload.id), storing.extent == .source)
        let isHere = entry.map { $0.hasSource || !keepsSource } == true && storing.pin == nil
        store.touch(upload.id)
        if isHere && tier == nil { return }
        let summary = recording.storedSummary
        if !isHere {
            try await disk.run {
                try self.store.add(
                    upload, summary: summary, keepSource: keepsSource, pin: storing.pin)
            }
        }
        func publish(_ tier: SharedTier) async throws {
            try await tier.publish(
                upload.id, summary: summary, source: keepsSource ? upload.file : nil,
                pin: storing.pin)
        }
        if storing.pin != nil {
            try await confirmPin(of: upload.id, orRestore: entry?.pin, publish)
        } else if let tier {
            // The tier sends it later, once the bucket is back.
            try? await publish(tier)
        }
    }
}
