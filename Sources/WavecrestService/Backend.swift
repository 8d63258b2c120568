import WavecrestAdmission
import WavecrestFetching
import WavecrestStore

/// Builds the long-lived parts of the service and connects them. Each part is given only the parts
/// that it uses, and each handler likewise.
struct Backend: Sendable {
    let admission: Admission
    let incidents: Incidents
    let storage: Storage
    let jobs: JobRunner
    let replies: ReplyCache
    let spooler: Spooler
    let sources: SourceFiles
    let library: SummaryLibrary
    let editor: StoreEditor
    let urls: URLCache
    let streams: LiveStreams
    let derived: DerivedResults
    let reader: InputReader
    let resolver: AudioResolver

    /// Opens the store.
    init(_ configuration: Configuration, metrics: Metrics, log: Log) throws {
        var limits = AdmissionLimits(
            cores: configuration.workers, queue: configuration.queue,
            memory: MemoryPlan(bound: configuration.memory).work)
        limits.streaming = configuration.maxLive
        admission = Admission(limits)
        // The two caches share the memory that work does not hold.
        let cacheBudget: CacheBudget = { [admission, most = configuration.memoryCache] in
            min(most, admission.spareMemory / 2)
        }
        incidents = Incidents(log: log)
        storage = try Storage(configuration, report: incidents.note)
        jobs = JobRunner(configuration, admission: admission, metrics: metrics, log: log)
        replies = ReplyCache(
            budget: cacheBudget, store: storage.store, metrics: metrics)
        spooler = Spooler(
            configuration, store: storage.store, workers: jobs.workers, admission: admission,
            metrics: metrics)
        sources = SourceFiles(storage)
        derived = DerivedResults(storage)
        let summaries = StoredSummaries(storage, admission: admission, budget: cacheBudget)
        library = SummaryLibrary(
            storage, summaries: summaries, sources: sources, derived: derived,
            jobs: jobs, replies: replies)
        admission.beforeWorkStarts { [weak replies, weak summaries] in
            replies?.trim()
            summaries?.trim()
        }
        editor = StoreEditor(storage: storage, library: library, sources: sources, log: log)
        let fetcher = Fetcher(
            policy: AddressPolicy(
                allowedHosts: configuration.allowedHosts,
                allowedNetworks: configuration.allowedNetworks),
            userAgent: configuration.userAgent, maxBytes: configuration.maxUpload)
        urls = URLCache(
            configuration, storage: storage, library: library, editor: editor,
            downloader: Downloader(fetcher: fetcher, spooler: spooler, admission: admission))
        streams = LiveStreams(
            configuration, fetcher: fetcher, workers: jobs.workers, admission: admission)
        reader = InputReader(spooler: spooler, urls: urls, keepsSource: configuration.keepsSource)
        resolver = AudioResolver(
            library: library, editor: editor, urls: urls, demo: DemoCache(storage, jobs: jobs))
    }
}
