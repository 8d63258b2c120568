import Synchronization
import WavecrestAdmission
import WavecrestDecoding
import WavecrestFetching
import WavecrestOptions
import WavecrestSystem

/// Fetches the picture that a card's option `cover` names, and has a worker decode it.
struct CoverFetcher: Sendable {
    private let fetcher: Fetcher
    private let jobs: JobRunner
    private let admission: Admission

    init(_ configuration: Configuration, jobs: JobRunner, admission: Admission) {
        self.jobs = jobs
        self.admission = admission
        fetcher = Fetcher(
            policy: AddressPolicy(
                allowedHosts: configuration.allowedHosts,
                allowedNetworks: configuration.allowedNetworks),
            userAgent: configuration.userAgent, maxBytes: Cover.mostBytes)
    }

    /// Nil if what is there is not a picture that can be used.
    func cover(at url: String, for grant: Grant) async throws -> Cover? {
        guard grant.mayNameCover else {
            throw Problem(
                .forbidden, "A cover's URL is taken only with a key, or inside a signature.")
        }
        let received = Mutex<[UInt8]>([])
        do {
            let url = try AudioURL(url)
            let place = try await admission.enter(
                Demand(.fetching, Cost(memory: Cover.mostBytes), origin: url.origin))
            defer { place.leave() }
            _ = try await fetcher.fetch(url, into: { block in received.withLock { $0 += block } })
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
