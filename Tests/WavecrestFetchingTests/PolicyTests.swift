import Testing
import WavecrestCurl

@testable import WavecrestFetching

/// Pure functions: nothing here opens a connection.
@Suite struct PolicyTests {
    private func allows(_ address: String, opening networks: String...) throws -> Bool {
        let policy = AddressPolicy(
            allowedNetworks: try networks.map { try #require(Network(cidr: $0)) })
        return policy.allows(try #require(IPAddress(address)))
    }

    @Test(arguments: [
        "0.0.0.0", "0.255.255.255", "127.0.0.1", "127.255.255.254", "10.0.0.1", "172.16.0.0",
        "172.31.255.255", "192.168.1.1", "100.64.0.0", "100.127.255.255", "169.254.169.254",
        "168.63.129.16", "192.0.0.192", "192.0.2.1", "192.88.99.1", "198.18.0.1", "198.51.100.1",
        "203.0.113.1", "224.0.0.1", "255.255.255.255", "::", "::1", "fe80::1", "fec0::1",
        "fd00:ec2::254", "ff02::1", "2001::1", "2001:db8::1", "3fff::1", "100::1", "64:ff9b:1::1",
    ])
    func refusesWhatIsNotPublic(address: String) throws { #expect(try !allows(address)) }

    @Test(arguments: [
        "1.0.0.0", "9.255.255.255", "11.0.0.0", "100.63.255.255", "100.128.0.0", "128.0.0.0",
        "172.15.255.255", "172.32.0.0", "192.169.0.0", "223.255.255.255", "2001:200::1", "2a00::1",
    ])
    func allowsWhatIsPublic(address: String) throws { #expect(try allows(address)) }

    @Test(arguments: [
        ("::ffff:", ""), ("::", ""), ("::ffff:0:", ""), ("64:ff9b::", ""), ("2002:", "::1"),
    ])
    func judgesIPv4InsideIPv6AsWhatItHolds(before: String, after: String) throws {
        #expect(try !allows(before + "7f00:1" + after))
        #expect(try !allows(before + "a9fe:a9fe" + after))
        #expect(try allows(before + "b00:1" + after))
        #expect(try allows(before + "a00:1" + after, opening: "10.0.0.0/8"))
        #expect(try !allows(before + "a00:1" + after, opening: "::/0"))
    }

    @Test func allowedNetworksOpenThemselvesAlone() throws {
        #expect(try allows("10.1.255.255", opening: "10.1.2.3/16"))
        #expect(try !allows("10.2.0.0", opening: "10.1.2.3/16"))
        #expect(try allows("fd00::1", opening: "10.0.0.1", "fd00::/8"))
        #expect(try !allows("10.0.0.2", opening: "10.0.0.1"))
        #expect(try !allows("::1", opening: "0.0.0.0/0"))
        #expect(try allows("::1", opening: "::/0"))
        #expect(AddressPolicy.unrestricted.allows(try #require(IPAddress("10.0.0.1"))))
    }

    @Test(arguments: ["", "/", "/8", "10.0.0.0/", "10.0.0.0/33", "::/129", "10/8", "a.b", "::/1/2"])
    func refusesBadNetworks(text: String) { #expect(Network(cidr: text) == nil) }

    @Test(arguments: [
        ("example.com", "EXAMPLE.com.", true), ("example.com", "a.example.com", false),
        ("*.example.com", "a.b.example.com", true), ("*.example.com", "example.com", false),
        ("*.example.com", "badexample.com", false), ("*.example.com", "a.example.com.bad", false),
        ("cdn-*.example.com", "cdn-7.example.com", true),
        ("cdn-*.example.com", "cdn-7.bad.example.com", false),
        ("*", "any.thing", true), ("2a00::1", "[2a00::1]", true), ("[2a00::1]", "[2a00::2]", false),
    ])
    func matchesHosts(pattern: String, host: String, isAllowed: Bool) throws {
        let policy = AddressPolicy(allowedHosts: [try #require(HostPattern(pattern))])
        #expect(policy.allows(host: host) == isAllowed)
    }

    @Test(arguments: ["", "a..b", "https://example.com", "example.com:80", "a?.com", "a b"])
    func refusesBadPatterns(text: String) { #expect(HostPattern(text) == nil) }

    @Test(arguments: [
        "", "example.com/a", "file:///a", "ftp://example.com/a", "gopher://example.com", "http://",
        "http://example.com:99999", "http://example.com/a\r\nHost: b", "http://bücher.example",
        "http://example.com/" + String(repeating: "a", count: 9000),
    ])
    func refusesBadURLs(text: String) {
        #expect(#expect(throws: FetchError.self) { try AudioURL(text) }?.kind == .invalidURL)
    }

    @Test func readsURLsAsBrowsersDoAndPrintsNoSecrets() throws {
        let url = try AudioURL(" HTTPS://me:secret@Example.com:8443/é a.mp3?key=secret#part\n")
        #expect(url.host == "example.com")
        #expect("\(url)".lowercased() == "https://example.com:8443/%c3%a9%20a.mp3")
        #expect(url.text == url.withoutQuery + "?key=secret")
        #expect(try AudioURL("http://allowed.example@other.example/").host == "other.example")
    }
}
