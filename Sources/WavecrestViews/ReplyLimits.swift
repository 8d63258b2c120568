enum ReplyLimits {
    static let buckets = 1_000_000
    static let numbers = 8_000_000

    /// Refuses a reply of too many numbers, blaming `option`.
    static func require(numbers count: Int, blaming option: String, limit: Int = numbers)
        throws(ViewError)
    {
        guard count > limit else { return }
        throw .invalidOption(
            option,
            "This takes \(count) numbers, and the limit is \(limit). "
                + "Ask for less detail with \(option).")
    }
}
