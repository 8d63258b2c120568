import Synchronization
import WavecrestAdmission
import WavecrestDecoding
import WavecrestFetching

/// Fetches a URL into a temporary file, which is decoded as it arrives.
struct Downloader: Sendable {
    /// What a transfer gave.
    enum Outcome {
        case file(ReceivedFile, Validators)
        case notModified
    }

    /// How far one transfer has come.
    private struct Tally {
        var announcement = Announcement.none
        var bytes = 0
        var lastReport = ContinuousClock.now
    }

    private static let reportInterval = Duration.milliseconds(100)

    let fetcher: Fetcher
    let spooler: Spooler
    let admission: Admission

    /// Tells `download` of its place, its extent and its progress.
    func fetch(_ url: AudioURL, validators: Validators?, for download: Download) async throws
        -> Outcome
    {
        download.replaceProgress(Progress(stage: .fetching, fraction: 0))
        let place = try await admission.enter(Demand(.fetching, origin: url.origin))
        download.advance(to: .unknown, holding: place)
        let slot = try await spooler.openSlot { [weak download] known in
            download?.report { $0.known = known }
        }
        let tally = Mutex(Tally())
        let fetched = try await fetcher.fetch(url, validators: validators) { announcement in
            tally.withLock { $0.announcement = announcement }
            slot.early.expect(expectation(announcement, slot))
            let hasLength = announcement.bytes != nil || announcement.seconds != nil
            download.advance(to: announcement.isLive ? .endless : hasLength ? .known : .unknown)
        } into: { block in
            try slot.append(block)
            let due: Tally? = tally.withLock { tally in
                tally.bytes += block.count
                guard .now - tally.lastReport >= Self.reportInterval else { return nil }
                tally.lastReport = .now
                return tally
            }
            if let due { download.report { $0.fraction = Self.fraction(due, $0.known) } }
        }
        download.advance(to: .arrived)
        guard case .whole(let validators) = fetched else { return .notModified }
        return .file(slot.finish(), validators)
    }

    private func expectation(_ announcement: Announcement, _ slot: SpoolSlot)
        -> EarlyDecoder.Expectation
    {
        var expected = EarlyDecoder.Expectation(
            bytes: announcement.isLive ? nil : announcement.bytes, seconds: announcement.seconds)
        guard let file = announcement.ranged else { return expected }
        expected.fetchAhead = { [weak slot] range in
            try await fetcher.fetch(range, of: file) { [weak slot] in
                try slot?.write($0, aheadAt: $1)
            }
        }
        return expected
    }

    private static func fraction(_ tally: Tally, _ known: KnownAudio?) -> Double {
        if let total = tally.announcement.bytes {
            return Double(tally.bytes) / Double(max(total, 1))
        }
        return tally.announcement.seconds.map { (known?.info.duration ?? 0) / max($0, 1) } ?? 0
    }
}
