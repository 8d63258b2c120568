import Glibc
internal import WavecrestCCurl

/// A libcurl handle, which keeps its connections and cookies from one transfer to the next.
///
/// One thread uses it at a time.
package final class CurlClient: @unchecked Sendable {
    package typealias Receiver = (ReplyHead, UnsafeRawBufferPointer) throws -> Void

    private let handle: UnsafeMutableRawPointer

    package init() throws(TransferFailure) {
        guard let handle = wavecrest_curl_easy_init() else { throw .unreachable }
        self.handle = handle
    }

    deinit { wavecrest_curl_easy_cleanup(handle) }

    /// Blocks until the reply is whole. Throws `TransferFailure`, or what `receive` throws.
    package func perform(_ transfer: Transfer, receive: @escaping Receiver) throws -> ReplyHead {
        let callbacks = TransferCallbacks(transfer, handle: handle, receive: receive)
        let headers = transfer.headers.reduce(nil) { wavecrest_curl_slist_append($0, $1) }
        let aliases = transfer.acceptsICY ? wavecrest_curl_slist_append(nil, "ICY 200") : nil
        defer {
            wavecrest_curl_easy_reset(handle)
            for list in [headers, aliases] { wavecrest_curl_slist_free_all(list) }
        }
        wavecrest_curl_set_pointer(handle, CURLOPT_HTTPHEADER, headers)
        wavecrest_curl_set_pointer(handle, CURLOPT_HTTP200ALIASES, aliases)
        configure(transfer)
        let code = withExtendedLifetime(callbacks) { wavecrest_curl_easy_perform(handle) }
        if let error = callbacks.error { throw error }
        guard code == CURLE_OK else {
            throw callbacks.refusedEveryAddress ? .addressRefused : TransferFailure(code)
        }
        var reply = callbacks.reply
        reply.redirect = wavecrest_curl_redirect(handle).map {
            Array(UnsafeRawBufferPointer(start: $0, count: strlen($0)))
        }
        return reply
    }

    private func configure(_ transfer: Transfer) {
        set(CURLOPT_URL, transfer.url)
        set(CURLOPT_PROTOCOLS, Int(CURLPROTO_HTTP | CURLPROTO_HTTPS))
        set(CURLOPT_NOSIGNAL, 1)
        set(CURLOPT_BUFFERSIZE, 1 << 18)
        set(CURLOPT_CONNECTTIMEOUT_MS, transfer.timeouts.connect)
        set(CURLOPT_TIMEOUT_MS, transfer.timeouts.total)
        if !transfer.usesProxy { set(CURLOPT_PROXY, "") }
        if let certificates = transfer.certificates { set(CURLOPT_CAINFO, certificates) }
        if transfer.keepsCookies { set(CURLOPT_COOKIEFILE, "") }
        // Ask for an uncompressed reply. Setting this option also makes libcurl decompress a reply
        // that comes compressed anyway.
        if transfer.decodesContent { set(CURLOPT_ACCEPT_ENCODING, "identity") }
        if transfer.method == "HEAD" { set(CURLOPT_NOBODY, 1) }
        set(CURLOPT_CUSTOMREQUEST, transfer.method)
        if let body = transfer.body {
            set(CURLOPT_UPLOAD, 1)
            set(CURLOPT_INFILESIZE_LARGE, body.count)
        }
        if let (region, accessKey, secretKey) = transfer.signing {
            set(CURLOPT_AWS_SIGV4, "aws:amz:\(region):s3")
            set(CURLOPT_USERNAME, accessKey)
            set(CURLOPT_PASSWORD, secretKey)
        }
    }

    private func set(_ option: CURLoption, _ value: Int) {
        wavecrest_curl_set_number(handle, option, value)
    }

    private func set(_ option: CURLoption, _ value: String) {
        wavecrest_curl_set_text(handle, option, value)
    }

    /// Sets a timeout of at least a millisecond, since libcurl takes zero to mean no limit.
    private func set(_ option: CURLoption, _ value: Duration) {
        set(option, Int(min(max(value / .milliseconds(1), 1), Double(Int32.max))))
    }
}

extension TransferFailure {
    fileprivate init(_ code: CURLcode) {
        switch code {
        case CURLE_COULDNT_RESOLVE_HOST: self = .unknownHost
        case CURLE_COULDNT_CONNECT, CURLE_COULDNT_RESOLVE_PROXY: self = .unreachable
        case CURLE_SSL_CONNECT_ERROR, CURLE_PEER_FAILED_VERIFICATION, CURLE_SSL_CACERT_BADFILE:
            self = .untrusted
        case CURLE_OPERATION_TIMEDOUT: self = .timedOut
        case CURLE_PARTIAL_FILE, CURLE_GOT_NOTHING, CURLE_RECV_ERROR, CURLE_SEND_ERROR,
            CURLE_SEND_FAIL_REWIND, CURLE_HTTP2_STREAM:
            self = .endedEarly
        case CURLE_BAD_CONTENT_ENCODING: self = .unknownEncoding
        default: self = .malformed
        }
    }
}
