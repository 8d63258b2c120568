import WavecrestDecoding

/// How far some long work has come.
struct Progress: Sendable {
    enum Stage: String { case fetching, decoding }
    typealias Observer = @Sendable (Progress) -> Void

    let stage: Stage
    var fraction: Double
    /// A coarse outline of what is decoded so far.
    var amplitudes: [Float] = []
    /// What was measured of the default track while the bytes arrived.
    var known: KnownAudio?
}
