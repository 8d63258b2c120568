import Synchronization
import WavecrestAdmission
import WavecrestDecoding
import WavecrestHTTP
import WavecrestStore
import WavecrestSystem
import WavecrestViews

/// Writes uploads and downloads to temporary files, and limits their total size.
final class Spooler: Sendable {
    /// One file of a body, while it arrives.
    private struct IncomingFile {
        /// Bytes that are not written yet.
        var buffer: [UInt8] = []
        var slot: SpoolSlot?
        /// Its size when it last showed that it is not slow.
        var sizeAtOffer: Int?
    }

    /// A file gets a slot only once this much of it has come, or all of it. Clients that connect
    /// and send next to nothing therefore cannot use up the places for uploads.
    private static let bytesBeforeSlot = 16 * 1024
    /// An upload that brings less than this in `slowTime` gives way when the places run out.
    private static let bytesOfProgress = 64 * 1024

    private let store: Store
    private let workers: WorkerPool
    private let admission: Admission
    private let budget: SpoolBudget
    private let slowTime: Duration
    private let disk = BlockingPool(width: 4)

    init(
        _ configuration: Configuration, store: Store, workers: WorkerPool, admission: Admission,
        metrics: Metrics
    ) {
        self.store = store
        self.workers = workers
        self.admission = admission
        budget = SpoolBudget(most: max(2 * configuration.maxUpload, 256 << 20), metrics: metrics)
        slowTime = configuration.slowUploadTime
    }

    var spooledBytes: Int { budget.used }

    /// `observer` is told what is known of the audio, whenever that grows.
    func openSlot(
        place: Place? = nil, observer: (@Sendable (KnownAudio) -> Void)? = nil
    )
        async throws -> SpoolSlot
    {
        try await disk.run { [self] in
            let spool = try store.makeSpool()
            let early = EarlyDecoder(
                JobInput(file: spool.descriptor), workers: workers, scratch: store.makeScratchFile,
                observer: observer)
            return SpoolSlot(spool, early: early, budget: budget, place: place)
        }
    }

    /// Receives a body, and returns one file for each of `parts`, in their order.
    ///
    /// One file may be the whole body, or the only part of a form. Several must be a form whose
    /// parts have these names. A body that `plan` takes as precomputed amplitudes is not decoded.
    func receive(_ body: RequestBody, of request: Request, parts: [String], plan: Plan?)
        async throws -> [ReceivedFile]
    {
        var form = MultipartForm(contentType: request.headers["Content-Type"], names: parts)
        guard form != nil || parts.count == 1 else {
            let flags = parts.map { "-F \($0)=@FILE" }.joined(separator: " ")
            throw Problem(
                .invalidRequest,
                "This view reads \(parts.count) files. Send them in a form, as with curl \(flags).")
        }
        var files = parts.map { _ in IncomingFile() }
        while let block = try await body.next() {
            for chunk in try form?.feed(block) ?? [.init(file: 0, bytes: block)] {
                try await append(chunk.bytes, to: &files[chunk.file], plan: plan)
            }
        }
        if request.hasBody { try form?.finish() }

        var received: [ReceivedFile] = []
        for (name, var file) in zip(parts, files) {
            guard file.slot != nil || !file.buffer.isEmpty else {
                throw Problem(
                    .emptyBody,
                    parts.count == 1
                        ? "The body is empty. Send the audio in it, as with curl --data-binary @FILE."
                        : "The form's part '\(name)' is empty. Send the audio in it.")
            }
            received.append(try await flush(&file, plan: plan).finish())
        }
        return received
    }

    /// Lets the summary of an upload share a decode with `plan`. Nil if that reads no samples.
    func sharedDecode(for plan: Plan, grain: Int, early: EarlyDecoder) -> SharedDecode? {
        guard plan.sampleNeed != .unlikely else { return nil }
        return SharedDecode { [admission] info in
            let job: (any Job)? = try? await admission.compute(plan.size.demand(for: info)) { _ in
                await plan.firstJob(on: info, grain: grain)
            }
            // Its steps would go on through the whole file, beside the shared decode.
            if job != nil { early.cancel() }
            return job
        }
    }

    private func append(_ bytes: [UInt8], to file: inout IncomingFile, plan: Plan?) async throws {
        // Assigning to an empty buffer shares the block, where appending would copy it.
        if file.buffer.isEmpty { file.buffer = bytes } else { file.buffer += bytes }
        guard file.slot != nil || file.buffer.count >= Self.bytesBeforeSlot else { return }
        let slot = try await flush(&file, plan: plan)
        // It is audio, and the view will have it all decoded once it is whole.
        if plan?.sampleNeed == .certain, slot.early.known != nil { slot.early.cancel() }
        guard slot.size >= file.sizeAtOffer.map({ $0 + Self.bytesOfProgress }) ?? 0 else { return }
        file.sizeAtOffer = slot.size
        slot.offerToGiveWay(after: slowTime)
    }

    /// Writes the buffer, taking a slot first if the file has none.
    private func flush(_ file: inout IncomingFile, plan: Plan?) async throws -> SpoolSlot {
        let slot: SpoolSlot
        if let open = file.slot {
            slot = open
        } else {
            slot = try await openSlot(place: admission.enter(Demand(.receiving)))
            if plan?.takesAsPrecomputed(head: file.buffer) == true { slot.early.cancel() }
            file.slot = slot
        }
        if !file.buffer.isEmpty {
            try await disk.run { [bytes = file.buffer] in try bytes.withUnsafeBytes(slot.append) }
            file.buffer = []
        }
        return slot
    }
}
