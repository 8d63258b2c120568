import Synchronization
import WavecrestAdmission
import WavecrestDecoding
import WavecrestStore

/// A file that has arrived whole, and is not stored yet.
struct ReceivedFile: Sendable {
    let spooled: SpooledFile
    let slot: SpoolSlot
    /// Set if the request's view may need all of its samples.
    var shared: SharedDecode?
}

/// The bound on the bytes of all temporary files together.
final class SpoolBudget: Sendable {
    private let most: Int
    private let metrics: Metrics
    private let bytes = Atomic(0)

    init(most: Int, metrics: Metrics) {
        self.most = most
        self.metrics = metrics
    }

    var used: Int { bytes.load(ordering: .relaxed) }

    /// The bytes are counted even if this throws.
    fileprivate func take(_ count: Int) throws {
        metrics.receivedBytes.add(count, ordering: .relaxed)
        guard bytes.add(count, ordering: .relaxed).newValue > most else { return }
        throw Problem(.overloaded, "Too much audio is arriving at once. Try again shortly.")
    }

    fileprivate func giveBack(_ count: Int) { bytes.subtract(count, ordering: .relaxed) }
}

/// One temporary file, which is decoded while it is written. It counts towards the budget until its
/// last reference is released.
final class SpoolSlot: Sendable {
    let early: EarlyDecoder
    private let spool: Spool
    private let budget: SpoolBudget
    /// An upload's place, which it holds until it has arrived.
    private let place: Place?
    private let bytes = Atomic(0)
    private let hasGivenWay = Atomic(false)

    init(_ spool: Spool, early: EarlyDecoder, budget: SpoolBudget, place: Place?) {
        self.spool = spool
        self.early = early
        self.budget = budget
        self.place = place
    }

    deinit {
        early.cancel()
        budget.giveBack(size)
    }

    var size: Int { bytes.load(ordering: .relaxed) }

    /// Blocks while it writes. Throws as soon as the file is known not to be audio.
    func append(_ block: UnsafeRawBufferPointer) throws {
        try requirePlace()
        let total = bytes.add(block.count, ordering: .relaxed).newValue
        try budget.take(block.count)
        try spool.append(block)
        try early.note(arrived: total)
    }

    /// See `Spool.write(_:aheadAt:)`.
    func write(_ block: UnsafeRawBufferPointer, aheadAt offset: Int) throws {
        try spool.write(block, aheadAt: offset)
    }

    /// See `Place.offerToGiveWay`. The upload then fails with its next bytes.
    func offerToGiveWay(after delay: Duration) {
        place?.offerToGiveWay(after: delay) { [weak self] in
            self?.hasGivenWay.store(true, ordering: .relaxed)
            self?.early.cancel()
        }
    }

    func finish() -> ReceivedFile {
        place?.leave()
        return ReceivedFile(spooled: spool.finish(), slot: self)
    }

    private func requirePlace() throws {
        guard hasGivenWay.load(ordering: .relaxed) else { return }
        throw Problem(
            .overloaded, "This upload was slow, and its place was needed for another. Try again.")
    }
}
