import WavecrestCSystem

extension UnsafeBufferPointer<UInt8> {
    /// Where `run` first occurs, found quickly whatever it is.
    package func firstIndex(ofRun run: [UInt8]) -> Int? {
        let index = wavecrest_find(baseAddress, count, run, run.count)
        return index < 0 ? nil : index
    }
}

extension ArraySlice<UInt8> {
    /// Where a format's mark of a few bytes first occurs.
    package func firstIndex(ofMark mark: [UInt8]) -> Int? {
        let offset = withUnsafeBytes {
            wavecrest_find_short($0.baseAddress, $0.count, mark, mark.count)
        }
        return offset < 0 ? nil : startIndex + offset
    }
}
