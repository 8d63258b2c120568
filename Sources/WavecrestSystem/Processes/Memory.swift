import WavecrestCSystem

/// The allocator's and the C library's help with large buffers.
package enum Memory {
    /// From now on, large blocks go back to the system as soon as they are freed.
    package static func returnLargeBlocks() { wavecrest_map_large_blocks() }

    /// Gives the system whatever the allocator holds unused.
    package static func trim() { wavecrest_release_free_memory() }

    /// Where `needle` first occurs in `bytes`.
    package static func find(_ needle: [UInt8], in bytes: ArraySlice<UInt8>) -> Int? {
        guard !needle.isEmpty, bytes.count >= needle.count else { return nil }
        let offset = bytes.withUnsafeBytes {
            wavecrest_find_bytes($0.baseAddress, $0.count, needle, needle.count)
        }
        return offset < 0 ? nil : bytes.startIndex + offset
    }
}
