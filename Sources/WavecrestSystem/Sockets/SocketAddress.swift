import Glibc

/// An IPv4 or IPv6 address and a port.
package struct SocketAddress: Sendable, Hashable, CustomStringConvertible {
    /// An IPv4 address is held as `::ffff:a.b.c.d`, so a client has the same address whether it
    /// came through an IPv4 socket or an IPv6 one.
    private var bytes = SIMD16<UInt8>.zero
    package var port: UInt16

    /// An address in numbers, such as `127.0.0.1` or `::1`.
    package init?(_ host: String, port: UInt16 = 0) {
        self.port = port
        let text = host.contains(":") ? host : "::ffff:\(host)"
        guard inet_pton(AF_INET6, text, &bytes) == 1 else { return nil }
    }

    /// Reads a `sockaddr_in` or a `sockaddr_in6`.
    init(_ raw: UnsafeRawPointer) {
        if raw.loadUnaligned(as: sa_family_t.self) == AF_INET {
            let address = raw.loadUnaligned(as: sockaddr_in.self)
            port = UInt16(bigEndian: address.sin_port)
            bytes.highHalf.lowHalf = [0, 0, 255, 255]
            bytes.highHalf.highHalf = unsafeBitCast(address.sin_addr, to: SIMD4<UInt8>.self)
        } else {
            let address = raw.loadUnaligned(as: sockaddr_in6.self)
            port = UInt16(bigEndian: address.sin6_port)
            bytes = unsafeBitCast(address.sin6_addr, to: SIMD16<UInt8>.self)
        }
    }

    /// The addresses of a name, without repeats. It may block.
    package static func resolve(_ host: String) -> [SocketAddress] {
        var hints = addrinfo()
        hints.ai_socktype = Int32(SOCK_STREAM.rawValue)
        var list: UnsafeMutablePointer<addrinfo>?
        guard getaddrinfo(host, nil, &hints, &list) == 0, let list else { return [] }
        defer { freeaddrinfo(list) }
        var seen: Set<SocketAddress> = []
        return sequence(first: list) { $0.pointee.ai_next }
            .map { SocketAddress(UnsafeRawPointer($0.pointee.ai_addr)) }
            .filter { seen.insert($0).inserted }
    }

    var isIPv4: Bool {
        bytes.lowHalf == .zero && bytes.highHalf.lowHalf == [0, 0, 255, 255]
    }

    package var isLoopback: Bool {
        isIPv4
            ? bytes[12] == 127
            : bytes.lowHalf == .zero && bytes.highHalf == [0, 0, 0, 0, 0, 0, 0, 1]
    }

    /// The address without its port.
    package var host: String {
        if isIPv4 { return "\(bytes[12]).\(bytes[13]).\(bytes[14]).\(bytes[15])" }
        var text = [CChar](repeating: 0, count: Int(INET6_ADDRSTRLEN))
        var bytes = bytes
        inet_ntop(AF_INET6, &bytes, &text, socklen_t(INET6_ADDRSTRLEN))
        return String(decoding: text.prefix { $0 != 0 }.map(UInt8.init), as: UTF8.self)
    }

    package var description: String { isIPv4 ? "\(host):\(port)" : "[\(host)]:\(port)" }

    func withSockaddr(_ call: (UnsafePointer<sockaddr>, socklen_t) -> Int32) -> Int32 {
        func pass<Address>(_ address: Address) -> Int32 {
            withUnsafePointer(to: address) {
                $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
                    call($0, socklen_t(MemoryLayout<Address>.size))
                }
            }
        }
        if isIPv4 {
            var address = sockaddr_in()
            address.sin_family = sa_family_t(AF_INET)
            address.sin_port = port.bigEndian
            address.sin_addr = unsafeBitCast(bytes.highHalf.highHalf, to: in_addr.self)
            return pass(address)
        }
        var address = sockaddr_in6()
        address.sin6_family = sa_family_t(AF_INET6)
        address.sin6_port = port.bigEndian
        address.sin6_addr = unsafeBitCast(bytes, to: in6_addr.self)
        return pass(address)
    }
}
