import WavecrestFetching
import WavecrestOptions
import WavecrestService
import WavecrestViews

extension ValueKind {
    func map<Other>(_ transform: @escaping @Sendable (Value) -> Other) -> ValueKind<Other> {
        ValueKind<Other>(expected: expected, schema: schema) { parse($0).map(transform) }
    }

    /// Also accepts `word`, such as `unbounded`, which gives nil.
    func or(_ word: String) -> ValueKind<Value?> {
        ValueKind<Value?>(expected: "\(expected), or \(word)", schema: schema) {
            $0.lowercased() == word ? .some(nil) : parse($0).map { .some($0) }
        }
    }

    fileprivate init(
        _ expected: String, _ placeholder: String, parse: @escaping @Sendable (String) -> Value?
    ) {
        self.init(expected: expected, schema: .text(placeholder, example: ""), parse: parse)
    }
}

extension ValueKind<Int> {
    static let size = quantity(
        "a size such as 512MB or 2GiB", "SIZE", example: "2GiB",
        units: [
            "": 1, "b": 1, "kb": 1e3, "mb": 1e6, "gb": 1e9, "tb": 1e12,
            "kib": 0x1p10, "mib": 0x1p20, "gib": 0x1p30, "tib": 0x1p40,
        ], limit: 0x1p56)

    static let memory = ValueKind("a size of 128MB or more, such as 2GiB", "SIZE") { text in
        size.parse(text).flatMap { $0 >= 128_000_000 ? $0 : nil }
    }

    /// A bare number under 1000 is refused. `20` is surely a slip for `20GB`, and would evict
    /// everything.
    static let budget = ValueKind(size.expected, "SIZE") { text in
        (1..<1000).contains(Int(text) ?? 0) ? nil : size.parse(text)
    }
}

extension ValueKind<String> {
    static func word(_ placeholder: String, spaces: Bool = false) -> ValueKind {
        ValueKind(spaces ? "text on one line" : "text with no spaces", placeholder) { text in
            text.isEmpty || text.utf8.contains { $0 < (spaces ? 32 : 33) } ? nil : text
        }
    }
}

extension ValueKind<[String]> {
    /// An empty list is refused: a variable that failed to expand must not open the service.
    static let keys = ValueKind(
        "keys of 32 characters or more, with commas between them; try openssl rand -hex 32", "KEYS"
    ) { text in
        list(text) { $0.count >= 32 ? $0 : nil }.flatMap { $0.isEmpty ? nil : $0 }
    }
}

extension ValueKind<[HostPattern]?> {
    static let hosts = ValueKind(
        "host names such as cdn.example.com or *.example.com, or none", "HOSTS"
    ) { text in
        text.isEmpty ? nil : list(text, HostPattern.init).map { .some($0) }
    }
}

extension ValueKind<[Network]> {
    static let networks = ValueKind("networks such as 10.0.0.0/8 or fd00::/8", "CIDRS") {
        list($0, Network.init(cidr:))
    }
}

extension ValueKind<Origins> {
    static let origins = ValueKind("*, none, or origins such as https://example.com", "ORIGINS") {
        $0.lowercased() == "none" ? Origins.none : Origins($0)
    }
}

extension ValueKind<PublicURL?> {
    static let publicURL = ValueKind("a URL such as https://example.com/waves", "URL") {
        PublicURL($0).map { .some($0) }
    }
}

/// Nil if any item is not a value.
private func list<Item>(_ text: String, _ read: (String) -> Item?) -> [Item]? {
    let words = text.lowercased() == "none" ? [] : text.split { $0 == "," || $0.isWhitespace }
    let items = words.compactMap { read(String($0)) }
    return items.count == words.count ? items : nil
}
