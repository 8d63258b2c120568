import WavecrestHTTP
import WavecrestSystem
import WavecrestViews

/// The service on its socket, from start to stop.
package final class RunningService: Sendable {
    /// Two looks at the bucket fit in the minute in which a delete must reach every replica.
    private static let timeBetweenReconciling = Duration.seconds(20)

    let service: Service
    private let server: Server
    private let reconciling: Task<Void, Never>

    package init(_ configuration: Configuration, catalog: Catalog, log: Log) throws {
        var limits = ServerLimits()
        limits.maxBody = configuration.maxUpload
        service = try Service(configuration, catalog: catalog, log: log)
        server = try Server(
            host: configuration.host, port: configuration.port, limits: limits, responder: service)
        server.start()
        reconciling = Task { [library = service.library] in
            while library.tier != nil && !Task.isCancelled {
                await library.reconcile()
                try? await Task.sleep(for: Self.timeBetweenReconciling)
            }
        }
    }

    deinit { reconciling.cancel() }

    package var port: Int { server.port }

    /// Starts a worker ahead of the first request.
    package func warm() { service.library.decoder.workers.warm() }

    /// Gives the requests in flight until `grace` has passed, and then ends the workers.
    package func stop(grace: Duration) async {
        service.handlers.status.isStopping.store(true, ordering: .relaxed)
        reconciling.cancel()
        await server.shutdown(grace: grace)
        await service.library.decoder.workers.shutdown()
        service.library.store.flush()
    }
}
