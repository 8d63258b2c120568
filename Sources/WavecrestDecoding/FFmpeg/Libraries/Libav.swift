import WavecrestCLibav

/// FFmpeg's libraries. They take about 30 ms and 25 MB to load, so only a job that needs them does.
enum Libav {
    /// Loads the libraries the first time that it is read. A confined process cannot do that.
    static let isLoaded = wavecrest_libav_load()

    /// Only for a process that does nothing but decode.
    static func tuneAllocator() { wavecrest_libav_tune_allocator() }
}
