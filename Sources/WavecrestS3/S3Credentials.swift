import WavecrestCurl

package struct S3Credentials: Equatable, Sendable {
    let accessKey: String
    let secretKey: String
    let sessionToken: String?
    /// In Unix seconds. Nil if it is not known.
    var expiry: Int?

    package init(accessKey: String, secretKey: String, sessionToken: String? = nil) {
        self.accessKey = accessKey
        self.secretKey = secretKey
        self.sessionToken = sessionToken?.isEmpty == true ? nil : sessionToken
    }

    /// Whether they can stand in headers.
    var isWellFormed: Bool {
        !accessKey.isEmpty && !secretKey.isEmpty
            && [accessKey, secretKey, sessionToken ?? ""].allSatisfy(\.isPrintableASCII)
    }
}
