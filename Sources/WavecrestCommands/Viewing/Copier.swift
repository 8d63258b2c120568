import Synchronization
import WavecrestDecoding
import WavecrestFetching
import WavecrestService
import WavecrestSystem
import WavecrestViews

/// Copies a pipe or a URL to a temporary file, because decoders need to seek.
final class Copier: Sendable {
    let file: FileDescriptor
    /// Decodes the file as it is copied. Nil if the command does not need a summary.
    let early: EarlyDecoder?
    private let configuration: Configuration
    /// The bytes that have been appended.
    private let size = Mutex(0)

    init(to file: FileDescriptor, early: EarlyDecoder?, _ configuration: Configuration) {
        self.file = file
        self.early = early
        self.configuration = configuration
    }

    /// Blocks until the pipe ends. What `plan` takes as precomputed amplitudes is not decoded.
    func copy(_ pipe: FileDescriptor, for plan: Plan?) throws {
        var block = try pipe.read(upTo: 1 << 16)
        if plan?.takesAsPrecomputed(head: block) == true { early?.cancel() }
        while !block.isEmpty {
            guard try block.withUnsafeBytes(append) <= configuration.maxUpload else {
                throw Failure.unreadable(
                    "The input is longer than \(configuration.maxUpload) bytes. Raise WAVECREST_MAX_UPLOAD."
                )
            }
            block = try pipe.read(upTo: 1 << 18)
        }
    }

    func download(_ url: AudioURL, progress: ProgressBar) async throws {
        let fetcher = Fetcher(
            policy: .unrestricted, userAgent: configuration.userAgent,
            maxBytes: configuration.maxUpload)
        let total = Atomic(0)
        _ = try await fetcher.fetch(url) { [self] announcement in
            if announcement.isLive { throw FetchError.endless(url) }
            total.store(announcement.bytes ?? 0, ordering: .relaxed)
            var expected = EarlyDecoder.Expectation(
                bytes: announcement.bytes, seconds: announcement.seconds)
            if let ranged = announcement.ranged {
                expected.fetchAhead = { [self] in
                    try await fetcher.fetch($0, of: ranged, into: write)
                }
            }
            early?.expect(expected)
        } into: { [self] block in
            let (size, total) = (try append(block), total.load(ordering: .relaxed))
            progress.show("fetching", total > 0 ? Double(size) / Double(total) : 0)
        }
    }

    /// Returns the size so far.
    private func append(_ block: UnsafeRawBufferPointer) throws -> Int {
        let size = try size.withLock { size in
            try file.write(block, at: size)
            size += block.count
            return size
        }
        try early?.note(arrived: size)
        return size
    }

    /// Writes bytes ahead of their turn, but never over those that have been appended.
    private func write(_ block: UnsafeRawBufferPointer, aheadAt offset: Int) throws {
        try size.withLock { size in
            let early = UnsafeRawBufferPointer(rebasing: block.dropFirst(max(size - offset, 0)))
            try file.write(early, at: max(offset, size))
        }
    }
}
