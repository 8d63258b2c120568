import Synchronization
import WavecrestHTTP

/// Tells load balancers and monitors how the service is.
final class StatusHandler: Sendable {
    let isStopping = Atomic(false)
    private let finder: Finder
    private let metrics: Metrics

    init(finder: Finder, metrics: Metrics) { (self.finder, self.metrics) = (finder, metrics) }

    func health() -> Response { reply("{\"status\":\"ok\"}\n", "application/json") }

    func readiness() throws -> Response {
        guard isStopping.load(ordering: .relaxed) else { return health() }
        throw Problem(.overloaded, "This replica is stopping. Send requests to another.")
    }

    func figures() -> Response {
        let (usage, load) = (finder.library.store.usage, finder.library.decoder.workers.load)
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
                "spooled_bytes", "Bytes of uploads and downloads in progress.",
                finder.intake.spooledBytes
            ),
            (
                "memory_cache_bytes", "Bytes of rendered replies in memory.",
                finder.library.replies.bytes
            ),
        ])
        return reply(text, "text/plain; version=0.0.4; charset=utf-8")
    }

    private func reply(_ text: String, _ mediaType: String) -> Response {
        Response(
            headers: ["Content-Type": mediaType, "Cache-Control": "no-store"],
            body: .bytes(Array(text.utf8)))
    }
}
