import WavecrestCrypto
import WavecrestHTTP
import WavecrestText
import WavecrestViews

/// The rules once there are keys.
struct ClosedAccess: Sendable {
    private let signer: Signer
    /// Digests have one length, so comparing them gives away nothing of a key's.
    private let keyDigests: [[UInt8]]
    private let publicByID: Bool
    private let publicByURL: Bool

    init?(_ configuration: Configuration) {
        guard let signer = configuration.signer else { return nil }
        self.signer = signer
        keyDigests = configuration.apiKeys.map { SHA256.hash(Array($0.utf8)) }
        publicByID = configuration.publicRead
        publicByURL = configuration.publicRead && configuration.allowedHosts != nil
    }

    func grant(_ permission: Permission, to call: Call) throws -> Grant {
        if permission == .anyone { return Grant(mayHear: false) }
        if try carriesKey(call.request) { return Grant(credential: .key, mayHear: true) }
        guard case .view(let view) = permission else {
            throw Problem(
                .unauthorized,
                "This needs one of WAVECREST_API_KEYS, sent as 'Authorization: Bearer KEY'.")
        }
        if call.namesDemo { return Grant(mayHear: true) }
        let query = try call.query()
        if let grant = try signatureGrant(call, query) { return grant }
        guard query[RouteOptions.cacheKey] == nil else {
            throw Problem(.forbidden, "cacheKey is taken only with a key, or inside a signature.")
        }
        let isPublic = view != "source" && (call.id == nil ? publicByURL : publicByID)
        if let text = query[RouteOptions.token] {
            let token = try verified(text, for: call.tokenSubject(url: query[RouteOptions.url]))
            guard isPublic || token.covers(view) else {
                throw Problem(
                    .forbidden, "This token does not cover \(view). Make one that lists it.")
            }
            return Grant(
                credential: .token(token), expires: token.expires, mayHear: token.covers("source"))
        }
        if isPublic { return Grant(mayHear: false) }
        let settings =
            call.id == nil
            ? "WAVECREST_PUBLIC_READ with WAVECREST_ALLOWED_HOSTS" : "WAVECREST_PUBLIC_READ"
        throw Problem(
            .unauthorized,
            "This needs a key ('Authorization: Bearer KEY'), a signature or a token."
                + (view == "source" ? "" : " \(settings) would open it to anyone."))
    }

    /// Other schemes, such as a proxy's Basic, are not meant for us.
    private func carriesKey(_ request: Request) throws(Problem) -> Bool {
        guard let header = request.headers["Authorization"],
            header.prefix(7).lowercased() == "bearer "
        else { return false }
        let digest = SHA256.hash(Array(header.dropFirst(7).trimmed.utf8))
        if keyDigests.count(where: { constantTimeEquals($0, digest) }) > 0 { return true }
        throw Problem(.unauthorized, "That key is not one of WAVECREST_API_KEYS.")
    }

    private func signatureGrant(_ call: Call, _ query: Parameters) throws -> Grant? {
        guard query[RouteOptions.signature] != nil else { return nil }
        let halves = call.target.split(separator: "?", maxSplits: 1)
        let pairs = halves.dropFirst().flatMap {
            $0.split(separator: "&", omittingEmptySubsequences: false)
        }
        let signed = pairs.prefix { !$0.hasPrefix("signature=") }
        let rest = pairs.dropFirst(signed.count)
        let message = halves[0] + (signed.isEmpty ? "" : "?" + signed.joined(separator: "&"))
        guard let signature = rest.first?.dropFirst("signature=".count),
            signer.verifies(signature, of: String(message)),
            try Parameters(rest.dropFirst().joined(separator: "&")[...]).pairs.isEmpty
        else {
            throw Problem(
                .invalidSignature,
                "The signature does not match. Sign the path and query exactly as sent, from /v1/ on, with a key that is still listed, and put signature last."
            )
        }
        let expires = try query[RouteOptions.expires].map { text in
            guard let time = Int(text) else {
                throw RouteOptions.expires.error("expires must be a time in Unix seconds.")
            }
            return time
        }
        try requireUnexpired(expires, "signature")
        return Grant(credential: .signature, expires: expires, mayHear: true)
    }

    private func verified(_ text: String, for subject: String) throws(Problem) -> Token {
        guard let token = signer.verified(token: text, for: subject) else {
            throw Problem(
                .invalidSignature,
                "The token was not made for this audio with one of this service's keys.")
        }
        try requireUnexpired(token.expires, "token")
        return token
    }

    private func requireUnexpired(_ expires: Int?, _ credential: String) throws(Problem) {
        guard let expires, expires <= unixTime() else { return }
        throw Problem(.signatureExpired, "The \(credential) has expired. Ask for a new one.")
    }
}
