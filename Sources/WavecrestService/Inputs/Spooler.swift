import Synchronization
import WavecrestHTTP
import WavecrestStore
import WavecrestSystem

/// A file that has arrived whole, and is not stored yet.
struct ReceivedFile: Sendable {
    let spooled: SpooledFile
    let slot: Spooler.Slot
}

/// Writes uploads and downloads to temporary files, and limits their number and their total size.
final class Spooler: Sendable {
    /// One temporary file. It counts towards the limits until its last reference is released.
    final class Slot: Sendable {
        private let spooler: Spooler
        private let spool: Spool
        private let bytes = Atomic(0)

        fileprivate init(_ spool: Spool, of spooler: Spooler) {
            self.spool = spool
            self.spooler = spooler
        }

        deinit {
            spooler.slotCount.subtract(1, ordering: .relaxed)
            spooler.bytes.subtract(bytes.load(ordering: .relaxed), ordering: .relaxed)
        }

        /// Blocks while it writes.
        func append(_ block: UnsafeRawBufferPointer) throws {
            bytes.add(block.count, ordering: .relaxed)
            spooler.metrics.receivedBytes.add(block.count, ordering: .relaxed)
            let total = spooler.bytes.add(block.count, ordering: .relaxed).newValue
            guard total <= spooler.mostBytes else { throw Spooler.busy }
            try spool.append(block)
        }

        func finish() -> ReceivedFile { ReceivedFile(spooled: spool.finish(), slot: self) }
    }

    /// One file of a body, while it arrives.
    private struct IncomingFile {
        /// Bytes that are not written yet.
        var buffer: [UInt8] = []
        var slot: Slot?
    }

    private static let mostSlots = 256
    /// A file gets a slot only once this much of it has come, or all of it. Clients that connect
    /// and send next to nothing therefore cannot use up the slots.
    private static let bytesBeforeSlot = 16 * 1024
    private static let busy = Problem(
        .overloaded, "Too much audio is arriving at once. Try again shortly.")

    private let store: Store
    private let metrics: Metrics
    private let mostBytes: Int
    private let disk = BlockingPool(width: 4)
    private let slotCount = Atomic(0)
    private let bytes = Atomic(0)

    init(_ store: Store, maxUpload: Int, metrics: Metrics) {
        self.store = store
        self.metrics = metrics
        mostBytes = max(2 * maxUpload, 256 << 20)
    }

    var spooledBytes: Int { bytes.load(ordering: .relaxed) }

    func openSlot() async throws -> Slot {
        try await disk.run { [self] in
            // Create the slot before checking the limit: its deinit lowers the count again, even
            // when the upload is refused.
            let slot = Slot(try store.makeSpool(), of: self)
            guard slotCount.add(1, ordering: .relaxed).newValue <= Self.mostSlots else {
                throw Self.busy
            }
            return slot
        }
    }

    /// Receives a body, and returns one file for each of `parts`, in their order.
    ///
    /// One file may be the whole body, or the only part of a form. Several must be a form whose
    /// parts have these names.
    func receive(_ body: RequestBody, of request: Request, parts: [String]) async throws
        -> [ReceivedFile]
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
                try await append(chunk.bytes, to: &files[chunk.file])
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
            received.append(try await flush(&file).finish())
        }
        return received
    }

    private func append(_ bytes: [UInt8], to file: inout IncomingFile) async throws {
        // Assigning to an empty buffer shares the block, where appending would copy it.
        if file.buffer.isEmpty { file.buffer = bytes } else { file.buffer += bytes }
        if file.slot != nil || file.buffer.count >= Self.bytesBeforeSlot { try await flush(&file) }
    }

    /// Writes the buffer, taking a slot first if the file has none.
    @discardableResult
    private func flush(_ file: inout IncomingFile) async throws -> Slot {
        let slot = if let slot = file.slot { slot } else { try await openSlot() }
        file.slot = slot
        if !file.buffer.isEmpty {
            try await disk.run { [bytes = file.buffer] in try bytes.withUnsafeBytes(slot.append) }
            file.buffer = []
        }
        return slot
    }
}
