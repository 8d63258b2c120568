/// What a route asks of its caller.
enum Permission: Sendable, Equatable {
    case anyone
    /// To read this view of the audio that the request names.
    case view(String)
    /// Descriptions and figures.
    case inspect
    case upload
    /// Pinning, unpinning, deleting and clearing.
    case administer
}

/// On what ground a request was let in.
struct Grant: Sendable {
    enum Credential: Sendable {
        case none, key, signature
        case token(Token)
    }

    var credential = Credential.none
    /// In Unix seconds.
    var expires: Int?
    /// Whether the caller may read `source`.
    var mayHear: Bool

    var hasKey: Bool {
        if case .key = credential { true } else { false }
    }

    /// Whether the request is one that a holder of a key made or approved, options and all.
    var isVouchedFor: Bool {
        switch credential {
        case .key, .signature: true
        case .none, .token: false
        }
    }

    /// Peaks much finer than this are the audio itself.
    var grain: Int { mayHear || isVouchedFor ? 1 : 64 }
}
