extension Request {
    /// Works out where the body ends (RFC 9112 §6.3), and refuses whatever leaves that in doubt.
    mutating func settleFraming(maxBody: Int) throws(HTTPError) {
        let length = headers["Content-Length"]
        if headers["Transfer-Encoding"] != nil {
            try checkChunking(hasLength: length != nil)
            hasBody = true
        } else if let length {
            // Repeated `Content-Length` fields are joined by a comma, so this check refuses them
            // even if their values agree.
            guard let count = Int(digits: length.utf8) else {
                throw .malformed("Content-Length is repeated or invalid. Send one whole number.")
            }
            guard count <= maxBody, count < .max else { throw .bodyTooLarge(limit: maxBody) }
            contentLength = count
            hasBody = count > 0
        }
        // RFC 9110 §10.1.1
        if !isHTTP10, headers.list("Expect").contains(where: { $0 != "100-continue" }) {
            throw HTTPError(
                status: 417, message: "Only 'Expect: 100-continue' is understood. Remove the rest.")
        }
    }

    /// Whether the client waits to be asked for its body. HTTP/1.0 cannot (RFC 9110 §10.1.1).
    var expectsContinue: Bool { hasBody && !isHTTP10 && !headers.list("Expect").isEmpty }

    /// RFC 9112 §6.1.
    private func checkChunking(hasLength: Bool) throws(HTTPError) {
        if hasLength {
            throw .malformed("Both Content-Length and Transfer-Encoding are set. Send only one.")
        }
        if isHTTP10 {
            throw .malformed("HTTP/1.0 has no Transfer-Encoding. Send Content-Length instead.")
        }
        let codings = headers.list("Transfer-Encoding")
        guard codings.firstIndex(of: "chunked") == codings.count - 1 else {
            throw .malformed("Transfer-Encoding must end in one 'chunked'. Send just that.")
        }
        guard codings.count == 1 else {
            throw HTTPError(
                status: 501,
                message:
                    "Only 'Transfer-Encoding: chunked' is supported. Send the body uncompressed."
            )
        }
    }
}
