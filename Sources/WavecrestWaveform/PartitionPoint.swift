extension Range<Int> {
    /// The first number that passes `test`, or `upperBound` if none does. All those after it must
    /// pass too, since this is a binary search.
    package func partitionPoint(where test: (Int) -> Bool) -> Int {
        var range = self
        while !range.isEmpty {
            let middle = range.lowerBound + range.count / 2
            range = test(middle) ? range.lowerBound..<middle : middle + 1..<range.upperBound
        }
        return range.lowerBound
    }
}
