/// The name in `host:port` or `[::1]:port`.
func hostName(in authority: some StringProtocol) -> String {
    let isBracketed = authority.utf8.first == UInt8(ascii: "[")
    let name = authority.utf8.dropFirst(isBracketed ? 1 : 0).prefix {
        $0 != UInt8(ascii: isBracketed ? "]" : ":")
    }
    return String(decoding: name, as: UTF8.self).lowercased()
}

/// Whether a name can only ever mean this machine.
func isLoopback(name: String) -> Bool {
    if name == "127.0.0.1" || name == "localhost" || name == "::1" || name.hasSuffix(".localhost") {
        return true
    }
    let parts = name.split(separator: ".", omittingEmptySubsequences: false)
    return parts.count == 4 && parts[0] == "127" && parts.allSatisfy { UInt8($0) != nil }
}
