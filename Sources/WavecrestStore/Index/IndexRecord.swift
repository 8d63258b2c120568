/// What the index knows about one entry.
struct IndexRecord {
    let id: AudioID
    /// Oldest first.
    var parts: [EntryFile] = []
    var sourceSize = 0
    var lastUse: Timestamp = 0
    /// The fingerprint (inode, size and date) that the source file had when its checksum last
    /// passed.
    var verifiedSource = 0
    /// Whether `lastUse` is newer than the disk says.
    var hasUnsavedUse = false

    func part(_ kind: EntryFile.Kind) -> EntryFile? { parts.last { $0.kind == kind } }

    var hasSource: Bool { part(.source) != nil }
    /// Whether the entry has a summary, or a source to make one from. Without either, its pin and
    /// attachments are useless.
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

    /// Whether the source is pinned, and yet is not here.
    var lacksPinnedSource: Bool { pin == .source && !hasSource }

    /// The files that `isDoomed` picks, in the order in which to remove them. If that would leave
    /// neither a summary nor a source, it is all of them.
    func doomed(where isDoomed: (EntryFile) -> Bool) -> [EntryFile] {
        let isLeftViable = IndexRecord(id: id, parts: parts.filter { !isDoomed($0) }).isViable
        return EntryFile.Kind.allCases.flatMap { kind in
            parts.filter { $0.kind == kind && (isDoomed($0) || !isLeftViable) }
        }
    }

    /// Adds a file, and returns the older files of its kind that it replaces.
    @discardableResult
    mutating func insert(_ part: EntryFile) -> [EntryFile] {
        let others = parts.filter { !$0.hasName(of: part) }
        let displaced = others.filter { $0.kind == part.kind }.dropLast(part.kind.limit - 1)
        parts = others.filter { !displaced.contains($0) } + [part]
        return Array(displaced)
    }
}
