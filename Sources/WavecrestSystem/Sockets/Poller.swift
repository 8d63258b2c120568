import WavecrestCSystem

/// An epoll instance. Its own descriptor is readable while events wait.
package struct Poller: Sendable {
    /// A change in a socket's state. Each is reported once, so its owner has to remember it.
    package struct Event {
        package let token: UInt64
        package let isReadable: Bool
        /// The peer will send no more.
        package let hasEnded: Bool
        /// Nothing can pass either way.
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

    /// Hands over one batch of events, and says whether there were any within the time.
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
