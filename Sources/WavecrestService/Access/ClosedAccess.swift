import WavecrestCrypto
import WavecrestHTTP
import WavecrestText
import WavecrestViews

/// The access rules of a service that has keys. docs/access.md has them as a table.
struct ClosedAccess: Sendable {
    private let signer: Signer
    /// Keys are compared by their SHA-256, so that the time taken does not reveal a key's length.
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

    func grant(_ permission: Permission, to routed: RoutedRequest) throws -> Grant {
        if permission == .anyone { return guestGrant(routed, mayReadSource: false) }
        if try carriesKey(routed.request) { return Grant(credential: .key, mayReadSource: true) }
        guard case .view(let view) = permission else {
            throw Problem(
                .unauthorized,
                "This needs one of WAVECREST_API_KEYS, sent as 'Authorization: Bearer KEY'.")
        }
        let inputs = routed.route.inputs
        if inputs.count == 1 && routed.id == DemoAudio.id {
            return guestGrant(routed, mayReadSource: true)
        }
        let query = try routed.query()
        if let grant = try signatureGrant(routed, query) { return grant }
        guard routed.route.view?.revealsSamples != true else {
            throw Problem(
                .unauthorized,
                "This could reveal the audio, so it needs a key ('Authorization: Bearer KEY') or a "
                    + "signature. A token is not enough.")
        }
        guard query[RouteOptions.cacheKey] == nil else {
            throw Problem(.forbidden, "cacheKey is taken only with a key, or inside a signature.")
        }
        // The request is let in only if each input is, and gets the least of their rights.
        var combined = try grant(view, of: inputs[0], routed, query)
        for input in inputs.dropFirst() {
            combined.narrow(to: try grant(view, of: input, routed, query))
        }
        return combined
    }

    /// The grant for what is open to anyone. A valid key or signature lifts the limits on guests,
    /// and a wrong one is ignored.
    private func guestGrant(_ routed: RoutedRequest, mayReadSource: Bool) -> Grant {
        let isSigned =
            routed.target.contains("signature=")
            && (try? signatureGrant(routed, routed.query())) != nil
        let hasKey = (try? carriesKey(routed.request)) == true
        return Grant(mayReadSource: mayReadSource, isGuest: !isSigned && !hasKey)
    }

    /// The rights to one input that come from its token, or from its being public.
    private func grant(
        _ view: String, of input: InputOptions, _ routed: RoutedRequest, _ query: QueryParameters
    ) throws(Problem) -> Grant {
        let id = if let option = input.id { query[option] } else { routed.id }
        if id == DemoAudio.id { return Grant(mayReadSource: true, isGuest: true) }
        let isPublic = view != "source" && (id == nil ? publicByURL : publicByID)
        if let text = query[input.token] {
            let token = try verified(text, for: Token.subject(id: id, url: query[input.url]))
            // A card shows nothing that is not in the source.
            let isImplied = family(ofView: view) == "card" && token.covers("source")
            guard isPublic || isImplied || token.covers(view) else {
                throw Problem(
                    .forbidden, "This token does not cover \(view). Make one that lists it.")
            }
            return Grant(
                credential: .token(token), expires: token.expires,
                mayReadSource: token.covers("source"))
        }
        if isPublic { return Grant(mayReadSource: false) }
        let settings =
            id == nil
            ? "WAVECREST_PUBLIC_READ with WAVECREST_ALLOWED_HOSTS" : "WAVECREST_PUBLIC_READ"
        throw Problem(
            .unauthorized,
            "This needs a key ('Authorization: Bearer KEY'), a signature or a token."
                + (view == "source" ? "" : " \(settings) would open it to anyone."))
    }

    /// Throws for a Bearer key that is wrong. Other schemes are ignored, since a proxy in front may
    /// use Basic for itself.
    private func carriesKey(_ request: Request) throws(Problem) -> Bool {
        guard let header = request.headers["Authorization"],
            header.prefix(7).lowercased() == "bearer "
        else { return false }
        let digest = SHA256.hash(Array(header.dropFirst(7).trimmed.utf8))
        if keyDigests.count(where: { constantTimeEquals($0, digest) }) > 0 { return true }
        throw Problem(.unauthorized, "That key is not one of WAVECREST_API_KEYS.")
    }

    /// Nil if the query has no signature. What is signed is the target up to `&signature=`. Only
    /// ignored parameters, such as `utm_source`, may follow it.
    private func signatureGrant(_ routed: RoutedRequest, _ query: QueryParameters) throws -> Grant?
    {
        guard query[RouteOptions.signature] != nil else { return nil }
        let halves = routed.target.split(separator: "?", maxSplits: 1)
        let pairs = halves.dropFirst().flatMap {
            $0.split(separator: "&", omittingEmptySubsequences: false)
        }
        let signed = pairs.prefix { !$0.hasPrefix("signature=") }
        let rest = pairs.dropFirst(signed.count)
        let message = halves[0] + (signed.isEmpty ? "" : "?" + signed.joined(separator: "&"))
        guard let signature = rest.first?.dropFirst("signature=".count),
            signer.verifies(signature, of: String(message)),
            try QueryParameters(rest.dropFirst().joined(separator: "&")[...]).pairs.isEmpty
        else {
            throw Problem(
                .invalidSignature,
                "The signature does not match. Sign the path and query exactly as sent, from /v1/ on, with a key that is still listed, and put signature last."
            )
        }
        let expires = try query[RouteOptions.expires].map { text in
            guard let time = Int(text) else {
                throw RouteOptions.expires.error(
                    "\(option: RouteOptions.expires) must be a time in Unix seconds.")
            }
            return time
        }
        try requireUnexpired(expires, "signature")
        return Grant(credential: .signature, expires: expires, mayReadSource: true)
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
