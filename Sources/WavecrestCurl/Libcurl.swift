import Glibc
import Synchronization
internal import WavecrestCCurl

/// libcurl, which a process loads when it first meets a URL.
enum Libcurl {
    private static let isLoaded = Mutex(false)

    /// The file of trusted certificates, if the user names one as for `curl`. The last variable
    /// is set by the portable archive's launcher, since libcurl's default path is Debian's.
    static let certificates = ["CURL_CA_BUNDLE", "SSL_CERT_FILE", "_WAVECREST_CERTIFICATES"]
        .compactMap { (name: String) in getenv(name).map { String(cString: $0) } }.first {
            !$0.isEmpty
        }

    /// Loads libcurl, which must happen before any other call to it. `URLParts.init` calls this,
    /// and every transfer starts from a parsed URL.
    static func load() throws(LibcurlMissing) {
        // After a failure, try again next time: the process may only have run out of descriptors.
        let isReady = isLoaded.withLock {
            $0 = $0 || wavecrest_curl_load() && wavecrest_curl_global_init() == CURLE_OK
            return $0
        }
        guard isReady else { throw LibcurlMissing() }
    }
}

package struct LibcurlMissing: Error {
    package let message =
        "URLs and S3 need libcurl, which could not be loaded. "
        + "Install it (the package libcurl4), and try again."
}
