import WavecrestText

/// Compares and spells the names of options and of their values.
package enum Spelling {
    /// The form in which names are compared: lower case, with no `-`, `_` or outer spaces.
    package static func folded(_ name: some StringProtocol) -> String {
        let kept = name.trimmed.utf8.filter { $0 != UInt8(ascii: "-") && $0 != UInt8(ascii: "_") }
        return String(decoding: kept, as: UTF8.self).lowercased()
    }

    /// `barWidth` as `bar-width`.
    package static func kebab(_ name: String) -> String {
        name.map { $0.isUppercase ? "-\($0.lowercased())" : String($0) }.joined()
    }

    /// An option's name as it is written in a URL: `barWidth`.
    package static func query(_ name: String) -> String { name }

    /// An option's name as it is written on the command line: `--bar-width`.
    package static func flag(_ name: String) -> String { "--\(kebab(name))" }

    /// The candidate that `name` is most likely a slip for. Nil if none is close: the two must share
    /// two thirds of their letters, in order.
    package static func nearest(to name: String, among candidates: [String]) -> String? {
        let typed = Array(folded(name).utf8.prefix(64))
        let close = candidates.compactMap { candidate -> (name: String, edits: Int)? in
            let letters = Array(folded(candidate).utf8)
            let count = edits(typed, letters)
            return 3 * count <= typed.count + letters.count ? (candidate, count) : nil
        }
        return close.min { $0.edits < $1.edits }?.name
    }

    /// A sentence that names the nearest candidate, or `otherwise` if none is close.
    package static func suggestion(for name: String, among candidates: [String], otherwise: String)
        -> String
    {
        nearest(to: name, among: candidates).map { "The nearest is \($0)." } ?? otherwise
    }

    /// Whether `name` is `intended`, or that with a letter wrong, two swapped, or up to two left out or added.
    package static func isSlip(_ name: some StringProtocol, for intended: String) -> Bool {
        edits(Array(folded(name).utf8.prefix(64)), Array(folded(intended).utf8)) <= 2
    }

    private static func edits(_ one: [UInt8], _ other: [UInt8]) -> Int {
        var row = Array(0...other.count)
        for (index, letter) in one.enumerated() {
            var diagonal = row[0]
            row[0] = index + 1
            for column in other.indices {
                // Leaving letters out is the commonest slip, so a wrong letter costs more.
                let swap = diagonal + (letter == other[column] ? 0 : 2)
                diagonal = row[column + 1]
                row[column + 1] = min(swap, diagonal + 1, row[column] + 1)
            }
        }
        return row[other.count]
    }
}
