import Glibc
import WavecrestCSystem

extension UnsafeBufferPointer<UInt8> {
    /// As `firstIndex(of:)`, at the speed of `memchr`.
    @inlinable
    package func firstIndex(ofByte byte: UInt8) -> Int? {
        guard let base = baseAddress, let found = memchr(base, Int32(byte), count) else {
            return nil
        }
        return UnsafeRawPointer(found) - UnsafeRawPointer(base)
    }

    /// The index at which `run` first occurs. The search stays fast even if a client chose `run`,
    /// as it does with a multipart boundary.
    package func firstIndex(ofRun run: [UInt8]) -> Int? {
        let index = wavecrest_find(baseAddress, count, run, run.count)
        return index < 0 ? nil : index
    }
}

extension ArraySlice<UInt8> {
    /// The index at which a marker of a few bytes, such as "OggS", first occurs.
    package func firstIndex(ofMark mark: [UInt8]) -> Int? {
        let offset = withUnsafeBytes {
            wavecrest_find_short($0.baseAddress, $0.count, mark, mark.count)
        }
        return offset < 0 ? nil : startIndex + offset
    }
}
