import Synchronization

/// What a cache may hold just now.
typealias CacheBudget = @Sendable () -> Int

/// Values in memory within a budget; the one that was used longest ago goes first.
final class LRUCache<Key: Hashable & Sendable, Value: Sendable>: Sendable {
    /// A node of a doubly linked list in order of use. The links are indices and not references, so
    /// that a hit allocates nothing and changes no reference counts.
    private struct Node {
        var entry: (key: Key, value: Value)?
        var cost = 0
        var older = 0
        var newer = 0
    }

    private struct State {
        /// The list is circular, and node 0 is its sentinel: `newer` of node 0 is the oldest entry,
        /// and `older` of node 0 is the newest.
        var nodes = [Node()]
        var free: [Int] = []
        var indices: [Key: Int] = [:]
        var cost = 0

        mutating func unlink(_ index: Int) {
            let older = nodes[index].older
            let newer = nodes[index].newer
            nodes[older].newer = newer
            nodes[newer].older = older
        }

        mutating func linkAsNewest(_ index: Int) {
            let newest = nodes[0].older
            nodes[index].older = newest
            nodes[index].newer = 0
            nodes[newest].newer = index
            nodes[0].older = index
        }

        mutating func remove(_ index: Int) {
            guard let key = nodes[index].entry?.key else { return }
            unlink(index)
            cost -= nodes[index].cost
            indices[key] = nil
            nodes[index].entry = nil
            free.append(index)
        }
    }

    private let budget: CacheBudget
    private let state = Mutex(State())

    /// Call `trim` when the budget may have shrunk.
    init(budget: @escaping CacheBudget) { self.budget = budget }

    convenience init(budget: Int) { self.init(budget: { budget }) }

    var cost: Int { state.withLock { $0.cost } }

    subscript(key: Key) -> Value? {
        state.withLock { state in
            guard let index = state.indices[key] else { return nil }
            state.unlink(index)
            state.linkAsNewest(index)
            return state.nodes[index].entry?.value
        }
    }

    /// A value that costs more than the whole budget is not kept.
    func insert(_ value: Value, for key: Key, cost: Int = 1) {
        let budget = budget()
        state.withLock { state in
            if let index = state.indices[key] { state.remove(index) }
            guard cost <= budget else { return }
            while state.cost + cost > budget { state.remove(state.nodes[0].newer) }
            let index = state.free.popLast() ?? state.nodes.count
            if index == state.nodes.count { state.nodes.append(Node()) }
            state.nodes[index] = Node(entry: (key, value), cost: cost)
            state.indices[key] = index
            state.cost += cost
            state.linkAsNewest(index)
        }
    }

    func trim() {
        let budget = budget()
        state.withLock { state in
            while state.cost > budget { state.remove(state.nodes[0].newer) }
        }
    }

    func remove(_ key: Key) {
        state.withLock { state in if let index = state.indices[key] { state.remove(index) } }
    }

    func removeAll(where isUnwanted: (Value) -> Bool = { _ in true }) {
        state.withLock { state in
            for index in state.nodes.indices {
                if let value = state.nodes[index].entry?.value, isUnwanted(value) {
                    state.remove(index)
                }
            }
        }
    }
}
