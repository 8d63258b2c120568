import Glibc
import Synchronization
internal import WavecrestCCurl

/// libcurl, which a process loads when it first meets a URL.
enum Libcurl {
    private static let isLoaded = Mutex(false)

    /// The file of trusted certificates, if the user names one as for `curl`.
    static let certificates = ["CURL_CA_BUNDLE", "SSL_CERT_FILE"]
        .compactMap { (name: String) in getenv(name).map { String(cString: $0) } }.first {
            !$0.isEmpty
        }

    /// Comes before any other use. Every transfer has a `URLParts`, which calls it.
    static func load() throws(FetchError) {
        // A failure is not remembered, since it may be for want of a descriptor.
        let isReady = isLoaded.withLock {
            $0 = $0 || wavecrest_curl_load() && wavecrest_curl_global_init() == CURLE_OK
            return $0
        }
        guard isReady else {
            throw FetchError(
                .failed,
                "URLs and S3 need libcurl, which could not be loaded. "
                    + "Install it (the package libcurl4), and try again.")
        }
    }
}
