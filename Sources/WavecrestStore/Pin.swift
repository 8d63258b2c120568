/// What is exempt from eviction. Pinning the source pins the summary too, so `.source` compares as
/// greater.
package enum Pin: UInt8, Comparable, Sendable {
    case summary = 1
    case source = 2

    package static func < (left: Pin, right: Pin) -> Bool { left.rawValue < right.rawValue }
}
