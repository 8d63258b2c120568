/// How several values become one.
package enum Resampling: String, CaseIterable, Sendable {
    case peak, mean

    /// Merges neighbouring values until there are exactly `count`. If there are fewer than that,
    /// values are repeated.
    package func pool(_ values: [Float], into count: Int) -> [Float] {
        guard !values.isEmpty else { return Array(repeating: 0, count: count) }
        guard values.count != count else { return values }
        return (0..<count).map { index in
            let first = index * values.count / count
            let group = values[first..<max((index + 1) * values.count / count, first + 1)]
            switch self {
            case .peak: return group.reduce(-.infinity, max)
            case .mean: return Float(group.reduce(0) { $0 + Double($1) } / Double(group.count))
            }
        }
    }
}
