/// An entry of the bucket's journal: an empty object whose name tells replicas to look at an id.
///
/// What is true of the id is then read from the bucket, so the order of entries does not matter,
/// and neither does reading one twice.
struct Change: Hashable {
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

extension Change {
    init?(key: String) {
        let fields = key.dropFirst(Self.prefix.count).split(separator: ".")
        guard fields.count == 3, let time = Timestamp(fields[0]), let id = AudioID(hex: fields[1]),
            let kind = Kind(rawValue: String(fields[2]))
        else { return nil }
        self.init(time: time, id: id, kind: kind)
    }
}
