/// What a `Range` header asks of a body (RFC 9110 §14).
package enum ByteRange: Sendable, Equatable {
    case whole
    case part(Range<Int>)
    case unsatisfiable

    /// A header with another unit, several ranges or bad syntax is ignored, so the whole body is
    /// sent, as §14.2 allows.
    package static func resolve(header: String?, size: Int) -> ByteRange {
        guard let header = header?.asciiLowercased.utf8, header.starts(with: "bytes=".utf8) else {
            return .whole
        }
        let ends = header.dropFirst(6).drop(while: \.isBlank)
            .split(separator: UInt8(ascii: "-"), omittingEmptySubsequences: false)
        guard ends.count == 2 else { return .whole }
        // §14.1.2
        switch (Int(digits: ends[0]), Int(digits: ends[1])) {
        case (nil, let suffix?) where ends[0].isEmpty:
            if suffix == 0 { return .unsatisfiable }
            return size == 0 ? .whole : .part(max(size - suffix, 0)..<size)
        case (let first?, nil) where ends[1].isEmpty:
            return first < size ? .part(first..<size) : .unsatisfiable
        case (let first?, let last?) where first <= last:
            return first < size ? .part(first..<min(last, size - 1) + 1) : .unsatisfiable
        default:
            return .whole
        }
    }
}
