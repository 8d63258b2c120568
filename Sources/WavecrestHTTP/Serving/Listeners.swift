import Glibc
import WavecrestSystem

/// The sockets that listen for a host, all on one port.
struct Listeners {
    private(set) var sockets: [Socket] = []
    private(set) var port: Int

    init(host: String, port: Int) throws(ListenError) {
        self.port = port
        guard UInt16(exactly: port) != nil else {
            throw ListenError(description: "\(port) is not a port. Choose one from 0 to 65535.")
        }
        var failure = Errno(EADDRNOTAVAIL)
        for var address in try Self.addresses(of: host) {
            address.port = UInt16(self.port)
            do {
                let socket = try Self.listen(at: address)
                self.port = Int(try socket.localAddress().port)
                sockets.append(socket)
            } catch {
                failure = error
                // A name may resolve to an address that this machine lacks, which is skipped. But
                // if another program holds the port on one of its addresses, fail.
                if port != 0, error.code == EADDRINUSE {
                    throw ListenError(host: host, port: port, cause: error)
                }
            }
        }
        if sockets.isEmpty { throw ListenError(host: host, port: port, cause: failure) }
    }

    private static func addresses(of host: String) throws(ListenError) -> [SocketAddress] {
        let isBracketed = host.hasPrefix("[") && host.hasSuffix("]")
        let name = isBracketed ? String(host.dropFirst().dropLast()) : host
        if let address = SocketAddress(name) { return [address] }
        let isName =
            !name.isEmpty && name.utf8.allSatisfy { $0.isAlphanumeric || $0.isAny(of: ".-_") }
        let addresses = isName ? SocketAddress.resolve(name) : []
        if addresses.isEmpty {
            throw ListenError(
                description:
                    "'\(host)' is not an address or a known name. \(ListenError.hostAdvice)")
        }
        return addresses
    }

    private static func listen(at address: SocketAddress) throws(Errno) -> Socket {
        do {
            return try .listening(at: address)
        } catch {
            // On a machine without IPv6, `::` falls back to `0.0.0.0`, which also means every
            // address.
            guard error.code == EAFNOSUPPORT, address.host == "::",
                let wildcard = SocketAddress("0.0.0.0", port: address.port)
            else { throw error }
            return try .listening(at: wildcard)
        }
    }
}

/// Why a server cannot listen, and what to do about it.
package struct ListenError: Error, CustomStringConvertible {
    package let description: String
}

extension ListenError {
    fileprivate static let hostAdvice =
        "Use 127.0.0.1 for this machine alone, or 0.0.0.0 or :: for every network."

    init(host: String, port: Int, cause: Errno) {
        description =
            switch cause.code {
            case EADDRINUSE:
                "Port \(port) is in use on \(host). Stop what holds it, or choose another port."
            case EACCES:
                "Port \(port) needs privileges. Choose a port of 1024 or above."
            case EADDRNOTAVAIL, EAFNOSUPPORT:
                "'\(host)' is not an address of this machine. \(Self.hostAdvice)"
            default:
                "Cannot listen on port \(port) of \(host): \(cause)."
            }
    }
}
