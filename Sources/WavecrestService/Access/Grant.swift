/// What a route asks of its caller.
enum Permission: Sendable, Equatable {
    case anyone
    /// To read this view of the audio that the request names.
    case view(String)
    /// To read descriptions, the store's usage and the metrics.
    case inspect
    case upload
    /// Pinning, unpinning, deleting and clearing.
    case administer
}

/// What a request that was let in may do, and which credential it showed.
struct Grant: Sendable {
    enum Credential: Sendable {
        case none, key, signature
        case token(Token)
    }

    var credential = Credential.none
    /// When the credential ends, in Unix seconds. Nil for never.
    var expires: Int?
    /// Whether the caller may download the audio itself.
    var mayReadSource: Bool
    /// Whether a closed service let the request in only because it asks for the demo or for what
    /// needs no audio. Its work must then be small, and comes last.
    var isGuest = false
    /// Whether the request has an `Authorization` header: a key, or credentials for a proxy in front.
    /// A shared cache must not give its reply to others (RFC 9111 §3.5).
    var isPrivate = false
    /// Whether the caller may see the tags, the chapters and the cover.
    var mayReadTags = false
    /// Whether the caller may have the service fetch a card's cover from a URL.
    var mayNameCover = false

    var hasKey: Bool {
        if case .key = credential { true } else { false }
    }

    var token: Token? {
        if case .token(let token) = credential { token } else { nil }
    }

    /// Whether a key's holder chose this request's options, by sending it or by signing it.
    var isVouchedFor: Bool {
        switch credential {
        case .key, .signature: true
        case .none, .token: false
        }
    }

    /// The fewest frames that the caller may measure at once. The peaks of single frames are the
    /// samples, so a caller who may not download the audio could otherwise rebuild it.
    var grain: Int { mayReadSource || isVouchedFor ? 1 : 64 }

    /// Keeps only the rights that `other` has too.
    mutating func narrow(to other: Grant) {
        mayReadSource = mayReadSource && other.mayReadSource
        isGuest = isGuest && other.isGuest
        if let end = other.expires { expires = min(expires ?? end, end) }
    }
}
