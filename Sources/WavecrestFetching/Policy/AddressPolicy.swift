import WavecrestCurl

/// Where URLs may lead. A host has to be allowed by name, and then by each address it resolves to.
package struct AddressPolicy: Sendable {
    private let allowedHosts: [HostPattern]?
    private let allowedNetworks: [Network]
    private(set) var isUnrestricted = false

    /// With no `allowedHosts`, any name will do. `allowedNetworks` adds to the public addresses.
    package init(allowedHosts: [HostPattern]? = nil, allowedNetworks: [Network] = []) {
        self.allowedHosts = allowedHosts
        self.allowedNetworks = allowedNetworks
    }

    /// Allows every address, and honours proxy variables such as `http_proxy`. The command line
    /// uses it, since there the user and the caller are the same person.
    package static var unrestricted: AddressPolicy {
        var policy = AddressPolicy()
        policy.isUnrestricted = true
        return policy
    }

    func allows(host: String) -> Bool {
        allowedHosts?.contains { $0.matches(host) } ?? true
    }

    /// An IPv6 address that embeds an IPv4 one, such as `::ffff:10.0.0.1`, is judged as that IPv4
    /// address.
    func allows(_ address: IPAddress) -> Bool {
        let address = address.unwrapped
        func isIn(_ networks: [Network]) -> Bool { networks.contains { $0.contains(address) } }
        return isUnrestricted || isIn(allowedNetworks) || (isIn(Self.global) && !isIn(Self.special))
    }

    private static let global = ["0.0.0.0/0", "2000::/3"].compactMap(Network.init)

    /// The blocks within `global` that do not lead to the internet.
    private static let special = [
        "0.0.0.0/8", "127.0.0.0/8",  // this machine
        "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10",  // private and shared
        "169.254.0.0/16", "168.63.129.16",  // link-local, and clouds' metadata
        "192.0.0.0/24", "192.88.99.0/24", "2001::/23",  // protocols, Teredo among them
        "192.0.2.0/24", "198.51.100.0/24", "203.0.113.0/24", "2001:db8::/32", "3fff::/20",  // docs
        "198.18.0.0/15",  // benchmarks
        "224.0.0.0/3",  // multicast, reserved and broadcast
    ].compactMap(Network.init)
}
