import Synchronization
import WavecrestHTTP
import WavecrestStore
import WavecrestSystem

/// Brings bodies to disk, and bounds how many there are at once and what they hold together.
final class Intake: Sendable {
    /// One body's share, which is given back when the last holder lets go.
    final class Lease: Sendable {
        private let intake: Intake
        private let spool: Spool
        private let bytes = Atomic(0)

        fileprivate init(_ spool: Spool, of intake: Intake) {
            (self.spool, self.intake) = (spool, intake)
        }

        deinit {
            intake.count.subtract(1, ordering: .relaxed)
            intake.bytes.subtract(bytes.load(ordering: .relaxed), ordering: .relaxed)
        }

        /// Blocks.
        func append(_ block: UnsafeRawBufferPointer) throws {
            bytes.add(block.count, ordering: .relaxed)
            intake.metrics.receivedBytes.add(block.count, ordering: .relaxed)
            guard intake.bytes.add(block.count, ordering: .relaxed).newValue <= intake.mostBytes
            else {
                throw Intake.busy
            }
            try spool.append(block)
        }

        func finish() -> Arrival { Arrival(upload: spool.finish(), lease: self) }
    }

    struct Arrival: Sendable {
        let upload: SpooledFile
        let lease: Lease
    }

    private static let mostBodies = 256
    /// Until it has sent this much, a client holds neither a file nor a place among the bodies.
    private static let firstBlock = 16 * 1024
    private static let busy = Problem(
        .overloaded, "Too much audio is arriving at once. Try again shortly.")

    private let store: Store
    private let metrics: Metrics
    private let mostBytes: Int
    private let disk = BlockingPool(width: 4)
    private let count = Atomic(0)
    private let bytes = Atomic(0)

    init(_ store: Store, maxUpload: Int, metrics: Metrics) {
        (self.store, self.metrics, mostBytes) = (store, metrics, max(2 * maxUpload, 256 << 20))
    }

    var spooledBytes: Int { bytes.load(ordering: .relaxed) }

    func open() async throws -> Lease {
        try await disk.run { [self] in
            // It comes first, so that its end gives the place back after a refusal too.
            let lease = Lease(try store.makeSpool(), of: self)
            guard count.add(1, ordering: .relaxed).newValue <= Self.mostBodies else {
                throw Self.busy
            }
            return lease
        }
    }

    /// The raw body, or the file in a form.
    func receive(_ body: RequestBody, of request: Request) async throws -> Arrival {
        var form = MultipartFile(contentType: request.headers["Content-Type"])
        func next() async throws -> [UInt8]? {
            guard let block = try await body.next() else { return nil }
            return try form?.feed(block) ?? block
        }
        var block: [UInt8]? = []
        while block?.count ?? 0 < Self.firstBlock, let more = try await next() { block? += more }
        guard block != [] else {
            if request.hasBody { try form?.finish() }
            throw Problem(
                .emptyBody,
                "The body is empty. Send the audio in it, as with curl --data-binary @FILE.")
        }
        let lease = try await open()
        while let bytes = block {
            try await disk.run { try bytes.withUnsafeBytes(lease.append) }
            block = try await next()
        }
        try form?.finish()
        return lease.finish()
    }
}
