import WavecrestCSystem

/// The allocator's and the C library's help with large buffers.
package enum Memory {
    /// For a process that does one job at a time. Call it before any thread starts.
    ///
    /// Faulting small pages in is a fifth of a short job, so its first megabytes come from huge
    /// pages. Large blocks beyond those go back to the system as soon as they are freed.
    package static func prepareForJobs() { wavecrest_reserve_heap(16 << 20) }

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
