/// Times as people write them: `12.5`, `3s`, `250ms`, `5m`, `2h`, `1:05` or `1:02:03.5`.
package enum Timecode {
    /// About 31 years.
    package static let longest = 1e9

    private static let units: [(name: String, milliseconds: Double)] = [
        ("ms", 1), ("s", 1000), ("m", 60_000), ("min", 60_000), ("h", 3_600_000),
    ]

    /// Nil for anything but a time from 0 to `longest`.
    package static func seconds(_ text: some StringProtocol) -> Double? {
        let lowered = text.lowercased()
        guard let unit = units.first(where: { lowered.hasSuffix($0.name) }) else {
            return clock(text)
        }
        guard !lowered.contains(":"), let count = clock(lowered.dropLast(unit.name.count).trimmed)
        else { return nil }
        let seconds = count * unit.milliseconds / 1000
        return seconds <= longest ? seconds : nil
    }

    private static func clock(_ text: some StringProtocol) -> Double? {
        let fields = text.split(separator: ":", omittingEmptySubsequences: false)
        guard fields.count <= 3 else { return nil }
        var total = 0.0
        for (index, field) in fields.enumerated() {
            // Programs print small numbers of seconds with an exponent.
            let signs = fields.count == 1 ? ".eE+-" : index == fields.count - 1 ? "." : ""
            guard field.allSatisfy({ $0.isASCII && $0.isNumber || signs.contains($0) }),
                let value = Double(field), value >= 0, index == 0 || value < 60
            else { return nil }
            total = total * 60 + value
        }
        return total <= longest ? total : nil
    }

    /// `0:42`, or `1:02:03` from an hour, with `decimals` places of seconds.
    package static func text(_ seconds: Double, decimals: Int = 0) -> String {
        func padded(_ number: Int, _ width: Int) -> String {
            String(repeating: "0", count: max(width - String(number).count, 0)) + String(number)
        }
        let scale = (0..<min(decimals, 9)).reduce(1) { scale, _ in scale * 10 }
        let ticks = Int(((seconds > 0 ? min(seconds, longest) : 0) * Double(scale)).rounded())
        let whole = ticks / scale
        let minutes =
            whole < 3600 ? "\(whole / 60)" : "\(whole / 3600):\(padded(whole / 60 % 60, 2))"
        let fraction = decimals > 0 ? ".\(padded(ticks % scale, min(decimals, 9)))" : ""
        return "\(minutes):\(padded(whole % 60, 2))\(fraction)"
    }
}
