import WavecrestCSystem

/// The allocator's help with large buffers.
package enum Memory {
    /// For a process that does one job at a time. Call it before any thread starts.
    ///
    /// Faulting small pages in is a fifth of a short job, so its first megabytes come from huge
    /// pages. Large blocks beyond those go back to the system as soon as they are freed.
    /// A process that has time to spare before its job may ask for some of them `eagerly`.
    package static func prepareForJobs(eagerly: Bool = false) {
        wavecrest_reserve_heap(16 << 20, eagerly ? 6 << 20 : 0)
    }

    /// Gives the system whatever the allocator holds unused.
    package static func trim() { wavecrest_release_free_memory() }
}
