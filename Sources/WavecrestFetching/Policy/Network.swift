import WavecrestCurl

/// A block of addresses.
package struct Network: Hashable, Sendable {
    private let prefix: UInt128
    private let hostBits: Int
    private let isVersion4: Bool

    /// Such as `10.0.0.0/8` or `fd00::/8`. A bare address is a block of one.
    package init?(cidr: String) {
        let fields = cidr.split(separator: "/", omittingEmptySubsequences: false)
        guard fields.count <= 2, let address = IPAddress(String(fields[0])) else { return nil }
        let width: UInt8 = cidr.contains(":") ? 128 : 32
        guard let length = fields.count == 2 ? UInt8(fields[1]) : width, length <= width else {
            return nil
        }
        hostBits = Int(width - length)
        prefix = address.bits >> hostBits
        isVersion4 = address.isVersion4 && hostBits <= 32
    }

    func contains(_ address: IPAddress) -> Bool {
        address.isVersion4 == isVersion4 && address.bits >> hostBits == prefix
    }
}
