import WavecrestHTTP
import WavecrestSystem
import WavecrestViews

/// The service on its socket, from start to stop.
package final class RunningService: Sendable {
    /// How often the bucket is read for other replicas' deletes and pins. A delete must reach every
    /// replica within a minute, which allows for one reading that fails.
    private static let timeBetweenReconciling = Duration.seconds(20)

    let service: Service
    private let server: Server
    private let reconciling: Task<Void, Never>

    package init(_ configuration: Configuration, catalog: Catalog, log: Log) throws {
        var limits = ServerLimits()
        limits.maxBody = configuration.maxUpload
        limits.maxUnsentBytes = MemoryPlan(bound: configuration.memory).unsent
        service = try Service(configuration, catalog: catalog, log: log)
        server = try Server(
            host: configuration.host, port: configuration.port, limits: limits, responder: service)
        server.start()
        reconciling = Task { [backend = service.backend] in
            while backend.storage.bucket != nil && !Task.isCancelled {
                await backend.editor.reconcile()
                try? await Task.sleep(for: Self.timeBetweenReconciling)
            }
        }
    }

    deinit { reconciling.cancel() }

    package var port: Int { server.port }

    /// Starts a worker ahead of the first request.
    package func warm() { service.backend.jobs.warm() }

    /// How many pinned sources are missing.
    package var lostSources: Int {
        let storage = service.backend.storage
        return storage.bucket == nil ? storage.store.usage.missingPinnedSources : 0
    }

    package var unsentUploads: Int { service.backend.storage.bucket?.unsentCount ?? 0 }

    /// Fails `/readyz`, and goes on serving for `delay` so that a balancer can turn away. Then it
    /// gives the requests in flight the rest of `grace`, and ends the workers.
    package func stop(grace: Duration, delay: Duration = .zero) async {
        service.handlers.beginStopping()
        try? await Task.sleep(for: min(delay, grace / 2))
        reconciling.cancel()
        await server.shutdown(grace: grace - min(delay, grace / 2))
        service.backend.urls.stopDownloads()
        service.backend.streams.stopAll()
        await service.backend.jobs.shutdown()
        service.backend.storage.store.flush()
    }
}
