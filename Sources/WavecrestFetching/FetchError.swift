import WavecrestCurl

/// Why a URL gave no audio. The message has neither credentials nor a query.
package struct FetchError: Error, Equatable, CustomStringConvertible {
    package enum Kind: Sendable {
        case invalidURL, notAllowed, failed, timeout, tooLarge, overloaded
        /// A playlist that cannot be followed, such as an encrypted one.
        case unsupported
        /// A broadcast was asked for as if it were a file.
        case endless
    }

    package let kind: Kind
    /// The status with which the origin refused. Nil if it did not answer, or broke off.
    package let originStatus: Int?
    package let message: String
    /// Whether the connection was lost or fell silent, so that a new one may do better.
    private(set) var brokeOff = false

    init(_ kind: Kind, originStatus: Int? = nil, _ message: String) {
        self.kind = kind
        self.originStatus = originStatus
        self.message = message
    }

    package var description: String { message }

    /// Whether the origin is unreachable, broken or busy, as opposed to saying that the audio is gone.
    package var isTemporary: Bool {
        let status = originStatus ?? 500
        return kind == .timeout || kind == .overloaded
            || kind == .failed && (status >= 500 || status == 408 || status == 429)
    }
}

extension FetchError {
    static let overloaded = FetchError(
        .overloaded, "Too many URLs are being fetched. Try again shortly.")

    package static func endless(_ url: AudioURL) -> FetchError {
        FetchError(
            .endless,
            "\(url.redacted) is a live broadcast, which has no end to wait for. A server follows it "
                + "with live=true, or answers for a range of it with end and wait.")
    }

    init(_ failure: TransferFailure, from url: AudioURL) {
        let cause = "The server of \(url.redacted) \(failure.predicate)."
        switch failure {
        case .addressRefused:
            self.init(
                .notAllowed,
                "The address of \(url.host) is not public. "
                    + "To fetch from it, add its network to WAVECREST_ALLOWED_NETWORKS.")
        case .timedOut: self.init(.timeout, "\(cause) Try again, or upload the file.")
        case .endedEarly: self.init(.failed, "\(cause) Try again, or upload the file.")
        default: self.init(.failed, "\(cause) Check the URL, or upload the file.")
        }
        brokeOff = failure == .endedEarly || failure == .timedOut
    }

    init(status: Int, from url: AudioURL) {
        let remedy =
            switch status {
            case 401, 403: "Check that the file is public, or that its link has not expired."
            case 408, 429, 500...: "Try again later."
            default: "Check that the URL leads to an audio file."
            }
        self.init(
            .failed, originStatus: status,
            "\(url.redacted) answered with status \(status). \(remedy)"
        )
    }
}
