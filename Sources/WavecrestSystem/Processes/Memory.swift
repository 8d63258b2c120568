import WavecrestCSystem

/// Tunes the C allocator for jobs with large buffers.
package enum Memory {
    /// For a process that does one job at a time. Call it before any thread starts.
    ///
    /// Page faults take a fifth of a short job's time, so the first 16 MB of the heap use huge
    /// pages. Large blocks beyond those go back to the system as soon as they are freed.
    package static func prepareForJobs() { wavecrest_reserve_heap(16 << 20) }

    /// Has the kernel clear the first of those pages now, on a thread that would otherwise wait.
    package static func touchPages() { wavecrest_touch_heap(6 << 20) }

    /// For a server, whose memory is bounded. Blocks larger than the canvas of an ordinary picture go
    /// back to the system as soon as they are freed.
    package static func prepareForServing() { wavecrest_return_large_blocks(3 << 20) }

    /// Gives the system whatever the allocator holds unused.
    package static func trim() { wavecrest_release_free_memory() }
}
