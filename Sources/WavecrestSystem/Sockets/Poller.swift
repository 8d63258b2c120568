import WavecrestCSystem

/// An epoll instance. Its own descriptor is readable while events wait.
package struct Poller: Sendable {
    /// A change in a socket's state. Polling is edge-triggered: each change is reported only once,
    /// so the socket's owner has to remember it.
    package struct Event {
        package let token: UInt64
        package let isReadable: Bool
        /// The peer will send no more.
        package let hasEnded: Bool
        /// The connection has failed, or is closed in both directions.
        package let isBroken: Bool
    }

    package let descriptor: FileDescriptor

    package init() throws(Errno) {
        descriptor = FileDescriptor(owning: try systemCall { wavecrest_poller_create() })
    }

    /// Reports the socket's events under `token` until it is closed.
    package func watch(_ socket: Socket, token: UInt64) throws(Errno) {
        try systemCall { wavecrest_poller_watch(descriptor.raw, socket.descriptor.raw, token) }
    }

    /// Waits up to `milliseconds` for events, and calls `handle` for each. Returns whether there
    /// were any.
    package func take(milliseconds: Int32, _ handle: (Event) -> Void) -> Bool {
        withUnsafeTemporaryAllocation(of: wavecrest_event.self, capacity: wavecrest_event_batch) {
            let count = Int(wavecrest_poller_take(descriptor.raw, $0.baseAddress, milliseconds))
            for event in $0.prefix(max(count, 0)) {
                handle(
                    Event(
                        token: event.token, isReadable: event.readable,
                        hasEnded: event.ended, isBroken: event.broken))
            }
            return count > 0
        }
    }
}
