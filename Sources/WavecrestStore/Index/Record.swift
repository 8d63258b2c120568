/// All that is held in memory for one entry.
struct Record {
    let id: AudioID
    /// Oldest first.
    var parts: [Part] = []
    var sourceSize = 0
    var lastUse: Timestamp = 0
    /// The fingerprint that the source had when it was last known to be whole.
    var verifiedSource = 0
    /// Whether `lastUse` is newer than the disk says.
    var hasUnsavedUse = false

    func part(_ kind: Part.Kind) -> Part? { parts.last { $0.kind == kind } }

    var hasSource: Bool { part(.source) != nil }
    /// With neither a summary nor a source to make one from, the other parts are of no use.
    var isViable: Bool { hasSource || part(.summary) != nil }
    var pin: Pin? { part(.pin).flatMap { Pin(rawValue: UInt8(clamping: $0.tag)) } }

    var bytes: Int { parts.reduce(0) { $0 + $1.bytes } }
    var sourceBytes: Int { parts.reduce(0) { $0 + ($1.kind == .source ? $1.bytes : 0) } }

    var pinnedBytes: Int {
        switch pin {
        case .source: bytes
        case .summary: bytes - sourceBytes
        case nil: 0
        }
    }

    /// Puts a part in, and gives those that it pushes out.
    @discardableResult
    mutating func insert(_ part: Part) -> [Part] {
        let others = parts.filter { !$0.hasName(of: part) }
        let displaced = others.filter { $0.kind == part.kind }.dropLast(part.kind.limit - 1)
        parts = others.filter { !displaced.contains($0) } + [part]
        return Array(displaced)
    }
}
