import Dispatch
import Synchronization
import WavecrestSystem

/// An HTTP/1.1 server. One event loop serves all connections; slow replies are made by tasks.
package final class Server: Sendable {
    /// The port in use, which the system chooses when 0 is asked for.
    package let port: Int
    let loop: EventLoop

    /// Binds at once. `::` takes IPv4 too, and a name such as `localhost` takes all its addresses.
    package init(
        host: String, port: Int, limits: ServerLimits = ServerLimits(), responder: some Responder
    ) throws(ListenError) {
        let listeners = try Listeners(host: host, port: port)
        self.port = listeners.port
        do {
            loop = try EventLoop(listeners: listeners.sockets, limits: limits, responder: responder)
        } catch {
            throw ListenError(host: host, port: port, cause: error)
        }
    }

    /// Releasing the server stops it at once, with no grace period.
    deinit { loop.queue.async { [loop] in loop.stop() } }

    package func start() { loop.queue.async { [loop] in loop.start() } }

    /// Stops listening, and gives the requests in flight until `grace` has passed to finish.
    package func shutdown(grace: Duration) async {
        await withCheckedContinuation { continuation in
            loop.queue.async { [loop] in loop.drain(grace: grace) { continuation.resume() } }
        }
    }

    package var connectionCount: Int { loop.connectionCount.load(ordering: .relaxed) }
}
