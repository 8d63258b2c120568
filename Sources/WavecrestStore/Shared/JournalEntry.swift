/// A notice that some audio was pinned, unpinned or deleted. It is an empty object, whose key tells
/// the other replicas which id to look at.
///
/// A replica then reads that id's present state from the object store. So it does not matter in
/// which order entries are read, or whether one is read twice.
struct JournalEntry: Hashable {
    enum Kind: String {
        case delete, pin
    }

    static let prefix = "v1/changes/"

    let time: Timestamp
    let id: AudioID
    let kind: Kind

    /// Keys sort by time.
    var key: String { "\(Self.start(at: time)).\(id.hex).\(kind.rawValue)" }

    static func start(at time: Timestamp) -> String {
        let digits = String(max(0, time))
        return prefix + String(repeating: "0", count: 19 - digits.count) + digits
    }
}

extension JournalEntry {
    init?(key: String) {
        let fields = key.dropFirst(Self.prefix.count).split(separator: ".")
        guard fields.count == 3, let time = Timestamp(fields[0]), let id = AudioID(hex: fields[1]),
            let kind = Kind(rawValue: String(fields[2]))
        else { return nil }
        self.init(time: time, id: id, kind: kind)
    }
}
