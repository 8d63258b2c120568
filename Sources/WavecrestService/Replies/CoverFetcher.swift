import Synchronization
import WavecrestDecoding
import WavecrestFetching
import WavecrestOptions
import WavecrestSystem

/// Fetches the picture that a card's option `cover` names, and has a worker decode it.
struct CoverFetcher: Sendable {
    private let fetcher: Fetcher
    private let jobs: JobRunner

    init(_ configuration: Configuration, jobs: JobRunner) {
        self.jobs = jobs
        // Pictures are held in memory, so few are fetched at once.
        fetcher = Fetcher(
            policy: AddressPolicy(
                allowedHosts: configuration.allowedHosts,
                allowedNetworks: configuration.allowedNetworks),
            userAgent: configuration.userAgent, maxBytes: Cover.mostBytes, concurrency: 4)
    }

    /// Nil if what is there is not a picture that can be used.
    func cover(at url: String, for grant: Grant) async throws -> Cover? {
        guard grant.mayNameCover else {
            throw Problem(
                .forbidden, "A cover's URL is taken only with a key, or inside a signature.")
        }
        let received = Mutex<[UInt8]>([])
        do {
            _ = try await fetcher.fetch(url) { block in received.withLock { $0 += block } }
        } catch let error as FetchError where error.kind == .tooLarge {
            return nil
        } catch let error as FetchError where error.kind == .invalidURL {
            throw OptionError(
                "cover", "\(option: "cover") must be true, false or a URL. \(error.message)")
        }
        let file = try FileDescriptor.inMemory(received.withLock { $0 })
        return try await jobs.runOnce(CoverJob.pictureFile, on: file).cover
    }
}
