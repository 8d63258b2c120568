import WavecrestOptions
import WavecrestText

/// Bounds on the size of one reply, which keep one request from taking all the memory.
enum ReplyLimits {
    static let buckets = 1_000_000
    static let numbers = 8_000_000

    /// Refuses a reply of more than `limit` numbers. The error tells the caller to change `option`.
    static func require(
        numbers count: Int, blaming option: String, limit: Int = numbers, unit: String = "numbers"
    )
        throws(OptionError)
    {
        guard count > limit else { return }
        let excess = JSON.number((Double(count) / Double(limit) * 10).rounded(.up) / 10).text
        throw OptionError(
            option,
            "This takes \(count) \(unit), and the limit is \(limit). "
                + "Ask for \(excess) times less detail with \(option: option).")
    }
}
