internal import WavecrestCCurl

/// A URL as libcurl parses it. Using libcurl's own parser ensures that the host which is checked is
/// the host that is fetched.
package struct URLParts: Hashable, Sendable {
    package let whole: String
    package let scheme: String
    /// In lowercase. An IPv6 address has its brackets.
    package let host: String
    let port: String?
    package let user: String?
    package let password: String?
    package let path: String
    package let query: String?

    /// Scheme, host and port. A port that is the scheme's usual one is left out.
    package var origin: String {
        let usual = scheme == "https" ? "443" : "80"
        return "\(scheme)://\(host)" + (port.flatMap { $0 == usual ? nil : ":\($0)" } ?? "")
    }

    /// Nil unless it is an http or https URL. A fragment is dropped.
    package init?(_ text: String, relativeTo base: String? = nil) throws(LibcurlMissing) {
        try Libcurl.load()
        guard let url = wavecrest_curl_url() else { return nil }
        defer { wavecrest_curl_url_cleanup(url) }
        func part(_ name: CURLUPart) -> String? {
            guard let value = wavecrest_curl_url_get(url, name) else { return nil }
            defer { wavecrest_curl_free(value) }
            return String(cString: value)
        }
        guard base.map({ wavecrest_curl_url_set(url, CURLUPART_URL, $0) }) ?? true,
            !text.utf8.contains(0), wavecrest_curl_url_set(url, CURLUPART_URL, text),
            wavecrest_curl_url_set(url, CURLUPART_FRAGMENT, nil),
            let scheme = part(CURLUPART_SCHEME), scheme == "http" || scheme == "https",
            let host = part(CURLUPART_HOST), let whole = part(CURLUPART_URL)
        else { return nil }
        self.whole = whole
        self.scheme = scheme
        self.host = host.lowercased()
        port = part(CURLUPART_PORT)
        user = part(CURLUPART_USER)
        password = part(CURLUPART_PASSWORD)
        path = part(CURLUPART_PATH) ?? "/"
        query = part(CURLUPART_QUERY)
    }
}
