/// Slots in the order of their use: a doubly linked list in one array, eight bytes a slot.
struct RecencyList {
    private static let none: Int32 = -1

    private var links: [(older: Int32, newer: Int32)] = []
    private var oldest = none
    private var newest = none

    func contains(_ slot: Int32) -> Bool {
        slot == oldest || (slot < links.count && links[Int(slot)].older != Self.none)
    }

    func oldest(except spared: Int32?) -> Int32? {
        let slot = oldest == spared ? links[Int(oldest)].newer : oldest
        return slot == Self.none ? nil : slot
    }

    /// Adds a slot as the newest, or removes it. A slot that is already a member keeps its place.
    mutating func set(_ slot: Int32, isMember: Bool) {
        guard isMember != contains(slot) else { return }
        if isMember { append(slot) } else { remove(slot) }
    }

    mutating func touch(_ slot: Int32) {
        guard slot != newest, contains(slot) else { return }
        remove(slot)
        append(slot)
    }

    private mutating func append(_ slot: Int32) {
        while links.count <= slot { links.append((Self.none, Self.none)) }
        links[Int(slot)] = (newest, Self.none)
        if newest == Self.none { oldest = slot } else { links[Int(newest)].newer = slot }
        newest = slot
    }

    private mutating func remove(_ slot: Int32) {
        let (older, newer) = links[Int(slot)]
        if older == Self.none { oldest = newer } else { links[Int(older)].newer = newer }
        if newer == Self.none { newest = older } else { links[Int(newer)].older = older }
        links[Int(slot)] = (Self.none, Self.none)
    }
}
