import Glibc

/// An IPv4 or IPv6 address.
package struct IPAddress: Hashable, Sendable {
    /// IPv4 is held in its mapped form, `::ffff:a.b.c.d`.
    package let bits: UInt128

    init(bits: UInt128) { self.bits = bits }

    init(version4: UInt32) { bits = 0xFFFF << 32 | UInt128(version4) }

    package init?(_ text: String) {
        var version4 = in_addr()
        var version6 = in6_addr()
        if inet_pton(AF_INET, text, &version4) == 1 {
            self.init(version4: UInt32(bigEndian: version4.s_addr))
        } else if inet_pton(AF_INET6, text, &version6) == 1 {
            self.init(version6)
        } else {
            return nil
        }
    }

    init?(_ address: UnsafePointer<sockaddr>) {
        let raw = UnsafeRawPointer(address)
        switch Int32(address.pointee.sa_family) {
        case AF_INET:
            let version4 = raw.loadUnaligned(as: sockaddr_in.self).sin_addr
            self.init(version4: UInt32(bigEndian: version4.s_addr))
        case AF_INET6: self.init(raw.loadUnaligned(as: sockaddr_in6.self).sin6_addr)
        default: return nil
        }
    }

    private init(_ address: in6_addr) {
        bits = withUnsafeBytes(of: address) { $0.reduce(0) { $0 << 8 | UInt128($1) } }
    }

    package var isVersion4: Bool { bits >> 32 == 0xFFFF }

    /// The IPv4 address that this one carries, or else itself.
    package var unwrapped: IPAddress {
        let isCompatible = bits >> 32 == 0 && bits > 1  // RFC 4291, but not :: and ::1
        let isTranslated = bits >> 32 == 0xFFFF_0000  // RFC 2765
        let isNAT64 = bits >> 32 == 0x64_FF9B << 64  // RFC 6052
        if isCompatible || isTranslated || isNAT64 {
            return IPAddress(version4: UInt32(truncatingIfNeeded: bits))
        }
        let is6to4 = bits >> 112 == 0x2002  // RFC 3056
        return is6to4 ? IPAddress(version4: UInt32(truncatingIfNeeded: bits >> 80)) : self
    }
}
