import WavecrestCSystem

extension UnsafeBufferPointer<UInt8> {
    /// Where `run` first occurs, found at the speed of `memmem`.
    package func firstIndex(ofRun run: [UInt8]) -> Int? {
        let index = wavecrest_find(baseAddress, count, run, run.count)
        return index < 0 ? nil : index
    }
}
