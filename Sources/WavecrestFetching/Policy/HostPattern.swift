import Glibc
import WavecrestCurl

/// A host name that may have wildcards.
///
/// A first label of `*` stands for one label or more, so `*.example.com` covers `a.b.example.com`
/// but not `example.com`. Any other `*` stays within its label, as in `cdn-*.example.com`.
package struct HostPattern: Hashable, Sendable {
    private let labels: [String]

    package init?(_ text: String) {
        labels = Self.labels(of: text)
        let isName = labels.allSatisfy { !$0.isEmpty && $0.isAlphanumeric(or: "-_*") }
        guard isName || IPAddress(labels.joined(separator: ".")) != nil else { return nil }
    }

    func matches(_ host: String) -> Bool {
        let names = Self.labels(of: host)
        guard labels.first == "*" ? names.count >= labels.count : names.count == labels.count else {
            return false
        }
        return zip(labels.reversed(), names.reversed()).allSatisfy { fnmatch($0, $1, 0) == 0 }
    }

    private static func labels(of host: String) -> [String] {
        var name = host.lowercased()[...]
        if name.hasPrefix("["), name.hasSuffix("]") { name = name.dropFirst().dropLast() }
        if name.hasSuffix(".") { name = name.dropLast() }
        return name.split(separator: ".", omittingEmptySubsequences: false).map(String.init)
    }
}
