/// Why a request is refused. The message is for the client, and names the cause and the remedy.
package struct HTTPError: Error, Equatable {
    package let status: Int
    package let message: String

    package init(status: Int, message: String) {
        self.status = status
        self.message = message
    }

    static func malformed(_ message: String) -> HTTPError {
        HTTPError(status: 400, message: message)
    }

    static func bodyTooLarge(limit: Int) -> HTTPError {
        HTTPError(
            status: 413,
            message: "The body is larger than the limit of \(limit) bytes. Send a smaller one.")
    }
}
