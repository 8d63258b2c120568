import WavecrestSystem

/// The receiving side of a connection. It holds only the bytes that a parser has left over.
struct Inbox {
    enum Outcome { case progressed, waiting, ended }

    private var leftover: ArraySlice<UInt8> = []
    private var mayBeReadable = true
    private(set) var peerHasEnded = false

    var heldBytes: Int { leftover.count }
    var mayHaveBytes: Bool { mayBeReadable || !leftover.isEmpty }

    mutating func note(_ event: Poller.Event) {
        if event.hasEnded { peerHasEnded = true }
        if event.isReadable || event.hasEnded { mayBeReadable = true }
    }

    /// Makes the next `feed` ask the socket, whether or not an event has come.
    mutating func lookAgain() { mayBeReadable = true }

    /// Passes input to `consume`, which returns how many bytes it took. Leftover bytes are offered
    /// first, and then the socket is read through `buffer`.
    @inline(__always)
    mutating func feed(
        from socket: Socket, through buffer: UnsafeMutableBufferPointer<UInt8>,
        to consume: (Bytes) throws(HTTPError) -> Int
    ) throws(HTTPError) -> Outcome {
        if !leftover.isEmpty, try offerLeftover(to: consume) { return .progressed }
        guard mayBeReadable else { return .waiting }
        let received: Int?
        do {
            received = try socket.receive(into: UnsafeMutableRawBufferPointer(buffer))
        } catch {
            return .ended
        }
        // A short read means that the socket is empty, and epoll will report new data. But epoll
        // reports the peer's end only once, so after that keep reading until the end is reached.
        mayBeReadable = received == buffer.count || received == 0 || peerHasEnded
        guard let received else { return .waiting }
        guard received > 0 else { return .ended }
        let fresh = Bytes(buffer).part(..<received)
        if leftover.isEmpty {
            let taken = try consume(fresh)
            if taken < received { leftover = ArraySlice(fresh.part(taken...)) }
        } else {
            leftover += fresh
            _ = try offerLeftover(to: consume)
        }
        return .progressed
    }

    private mutating func offerLeftover(
        to consume: (Bytes) throws(HTTPError) -> Int
    ) throws(HTTPError) -> Bool {
        let taken = try leftover.withUnsafeBufferPointer(consume)
        leftover.removeFirst(taken)
        // Copy a small remainder, since the slice would otherwise keep its whole large buffer
        // alive.
        if taken > 0, leftover.count < 1024 { leftover = leftover.map { $0 }[...] }
        return taken > 0
    }
}
