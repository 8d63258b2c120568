import Synchronization
import WavecrestAdmission
import WavecrestDecoding
import WavecrestHTTP
import WavecrestSchemas
import WavecrestStore
import WavecrestText

/// Answers `/healthz`, `/readyz` and `/metrics`, for load balancers and monitors.
final class StatusHandler: Sendable {
    private static let healthy = Health().json.text + "\n"

    private let isStopping = Atomic(false)
    private let metrics: Metrics
    private let storage: Storage
    private let incidents: Incidents
    private let jobs: JobRunner
    private let spooler: Spooler
    private let replies: ReplyCache
    private let admission: Admission

    init(
        metrics: Metrics, storage: Storage, incidents: Incidents, jobs: JobRunner, spooler: Spooler,
        replies: ReplyCache,
        admission: Admission
    ) {
        self.admission = admission
        self.metrics = metrics
        self.storage = storage
        self.incidents = incidents
        self.jobs = jobs
        self.spooler = spooler
        self.replies = replies
    }

    /// Makes `/readyz` fail from now on.
    func beginStopping() { isStopping.store(true, ordering: .relaxed) }

    func health() -> Response { reply(Self.healthy, "application/json") }

    func readiness() throws -> Response {
        if isStopping.load(ordering: .relaxed) {
            throw Problem(.overloaded, "This replica is stopping. Send requests to another.")
        }
        if storage.store.isDiskFull {
            throw Problem(
                .overloaded,
                "The store's disk is full, so uploads fail. Free some space, or unpin audio.")
        }
        return health()
    }

    func figures() -> Response {
        let usage = storage.store.usage
        let incidents = incidents.counts
        let load = jobs.load
        let text = metrics.text(with: [
            ("jobs_running", "Jobs that workers are on.", load.running),
            ("jobs_queued", "Jobs that wait for a worker.", load.queued),
            ("workers", "Worker processes.", load.workers),
            ("worker_crashes_total", "Workers that died or hung.", load.crashes),
            ("store_bytes", "Bytes in the store.", usage.bytes),
            ("store_pinned_bytes", "Bytes that are exempt from eviction.", usage.pinnedBytes),
            ("store_entries", "Recordings in the store.", usage.entries),
            (
                "store_evictions_total", "Sources and entries that made way for others.",
                usage.evictions
            ),
            (
                "store_damaged_files_total", "Files and objects that failed their check.",
                incidents.damagedFiles
            ),
            (
                "store_damaged_pins_total", "Pinned files that failed their check.",
                incidents.damagedPins
            ),
            (
                "store_lost_sources", "Pinned sources that have to be uploaded again.",
                storage.bucket == nil ? usage.missingPinnedSources : 0
            ),
            ("store_disk_full_total", "Writes that found the disk full.", incidents.diskFull),
            (
                "store_disk_full", "1 while the disk is full and nothing can be evicted.",
                storage.store.isDiskFull ? 1 : 0
            ),
            (
                "bucket_failures_total", "Operations that the bucket failed or refused.",
                incidents.bucketFailures
            ),
            (
                "bucket_unsent", "Uploads that wait to be sent to the bucket again.",
                storage.bucket?.unsentCount ?? 0
            ),
            (
                "bucket_dropped_total", "Uploads that will not be sent to the bucket.",
                incidents.notShared
            ),
            (
                "log_dropped_lines_total",
                "Lines that were dropped since the log is read too slowly.",
                self.incidents.droppedLogLines
            ),
            ("spooled_bytes", "Bytes of uploads and downloads in progress.", spooler.spooledBytes),
            ("memory_cache_bytes", "Bytes of rendered replies in memory.", replies.bytes),
            (
                "work_memory_bytes", "Bytes that running work is estimated to hold.",
                admission.heldMemory
            ),
            (
                "work_memory_limit_bytes", "Bytes that work and the caches share.",
                admission.limits.memory
            ),
        ])
        return reply(text + Metrics.text(of: admission), "text/plain; version=0.0.4; charset=utf-8")
    }

    private func reply(_ text: String, _ mediaType: String) -> Response {
        Response(
            headers: ["Content-Type": mediaType, "Cache-Control": "no-store"],
            body: .bytes(Array(text.utf8)))
    }
}
