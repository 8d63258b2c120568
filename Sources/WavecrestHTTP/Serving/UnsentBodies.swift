/// Counts the memory of the replies that wait for their clients to read them. A body that goes to
/// many clients, as a cached one does, is in memory once and is counted once.
struct UnsentBodies {
    /// How many connections hold each body, by its address.
    private var holders: [UnsafeRawPointer?: Int] = [:]
    private(set) var bytes = 0

    /// A body that is larger than the limit is let through while little else waits.
    func hasRoom(for body: [UInt8], limit: Int) -> Bool {
        holders[address(of: body)] != nil || bytes + body.count <= limit || bytes <= limit / 8
    }

    mutating func replace(_ old: [[UInt8]], with new: [[UInt8]]) {
        for body in new {
            if holders[address(of: body)] == nil { bytes += body.count }
            holders[address(of: body), default: 0] += 1
        }
        for body in old {
            let rest = holders[address(of: body), default: 1] - 1
            holders[address(of: body)] = rest == 0 ? nil : rest
            if rest == 0 { bytes -= body.count }
        }
    }

    /// It identifies the storage, which the connection keeps alive, and is never read through.
    private func address(of body: [UInt8]) -> UnsafeRawPointer? {
        body.withUnsafeBytes(\.baseAddress)
    }
}
