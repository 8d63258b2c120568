import WavecrestSystem

/// The open connections, by the token under which their events arrive.
struct ConnectionTable {
    /// A connection must be idle this long before it is closed to make room. A client that has only
    /// just connected probably has its request on the way.
    private static let leastIdleness = Duration.milliseconds(250)

    private var byDescriptor: [Connection?] = []
    private var serial: UInt32 = 0
    /// The connections that were idle when this list was last built, with the longest idle at the
    /// end. Any connection not listed became idle later.
    private var idlers: [(token: UInt64, since: Moment)] = []
    private(set) var count = 0

    var all: [Connection] { byDescriptor.compactMap { $0 } }

    /// Makes the token for a new connection from its descriptor and a serial number. Descriptors
    /// are reused, so the serial number keeps a late event from reaching the wrong connection.
    mutating func makeToken(for socket: Socket) -> UInt64 {
        serial = serial % .max + 1
        return UInt64(serial) << 32 | UInt64(socket.descriptor.raw)
    }

    subscript(token: UInt64) -> Connection? {
        guard let connection = byDescriptor[Self.slot(token)], connection.token == token else {
            return nil
        }
        return connection
    }

    mutating func insert(_ connection: Connection) {
        let slot = Self.slot(connection.token)
        while byDescriptor.count <= slot { byDescriptor.append(nil) }
        byDescriptor[slot] = connection
        count += 1
    }

    mutating func remove(_ connection: Connection) {
        byDescriptor[Self.slot(connection.token)] = nil
        count -= 1
    }

    /// The connection that has been idle longest. The list is sorted again only when it is used up,
    /// so ordinary requests pay nothing for keeping it.
    mutating func longestIdle(at now: Moment) -> Connection? {
        while let last = idlers.last, self[last.token]?.idleSince != last.since {
            idlers.removeLast()
        }
        if idlers.isEmpty {
            idlers = all.compactMap { connection in
                connection.idleSince.map { (connection.token, $0) }
            }
            idlers.sort { ($0.since, $0.token) > ($1.since, $1.token) }
        }
        guard let last = idlers.last, last.since + Self.leastIdleness <= now else { return nil }
        return self[last.token]
    }

    private static func slot(_ token: UInt64) -> Int { Int(token & 0xFFFF_FFFF) }
}
