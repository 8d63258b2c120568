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

    /// Gives the requests in flight until `grace` has passed, and then ends the workers.
    package func stop(grace: Duration) async {
        service.handlers.beginStopping()
        reconciling.cancel()
        await server.shutdown(grace: grace)
        await service.backend.jobs.shutdown()
        service.backend.storage.store.flush()
    }
}
