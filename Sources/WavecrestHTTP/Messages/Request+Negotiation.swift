extension Request {
    /// Whether `Accept-Encoding` allows gzip (RFC 9110 §12.5.3).
    package var acceptsGzip: Bool {
        guard let field = headers["Accept-Encoding"] else { return false }
        // A fast path for the values that browsers send, which allocates nothing.
        if field == "gzip" || field.utf8.starts(with: "gzip,".utf8) { return true }
        var wildcard = false
        for member in headers.list("Accept-Encoding") {
            let parts = member.pieces(between: ";")
            let weight = parts.first { $0.hasPrefix("q=") }.flatMap { Double($0.dropFirst(2)) } ?? 1
            if parts.first == "gzip" || parts.first == "x-gzip" { return weight > 0 }
            if parts.first == "*" { wildcard = weight > 0 }
        }
        return wildcard
    }

    /// Whether `If-None-Match` names this tag, which is given with its quotes.
    ///
    /// The comparison is weak (RFC 9110 §13.1.2), since proxies weaken the tags they pass on.
    package func matches(entityTag: String) -> Bool {
        guard let field = headers["If-None-Match"] else { return false }
        func opaque(_ tag: String) -> Substring { tag.dropFirst(tag.hasPrefix("W/") ? 2 : 0) }
        return field == "*" || field == entityTag
            || field.pieces(between: ",").contains { opaque($0) == opaque(entityTag) }
    }

    /// Whether `If-Match` is absent, or names this tag. The comparison is strong (RFC 9110 §13.1.1).
    package func allows(entityTag: String) -> Bool {
        guard let field = headers["If-Match"] else { return true }
        return field == "*" || field.pieces(between: ",").contains(entityTag)
    }

    /// RFC 9112 §9.3.
    var wantsKeepAlive: Bool {
        guard let field = headers["Connection"] else { return !isHTTP10 }
        if field.equalsIgnoringCase("keep-alive") { return true }
        let options = headers.list("Connection")
        return !options.contains("close") && (!isHTTP10 || options.contains("keep-alive"))
    }
}
