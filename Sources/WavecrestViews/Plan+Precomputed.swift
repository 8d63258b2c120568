import WavecrestSystem

extension Plan {
    /// Enough for as many numbers as a reply can hold.
    private static let precomputedLimit = 64 << 20

    /// Nil unless `file` holds precomputed amplitudes and this view can work from them.
    package func outputOfPrecomputed(_ file: FileDescriptor) throws -> Output? {
        guard let renderPrecomputed, Precomputed.recognizes(head: try file.read(upTo: 4096, at: 0))
        else { return nil }
        let size = try file.size()
        guard size <= Self.precomputedLimit else {
            throw ViewError.invalidRequest(
                "Precomputed data may have at most 64 MiB. Send fewer points.")
        }
        return try renderPrecomputed(file.read(upTo: size, at: 0))
    }
}
