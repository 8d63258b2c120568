private import WavecrestCSoxr

/// A libsoxr resampler of interleaved floats. It adds no delay, and is flat to 91 % of the lower
/// rate's band, with errors below 20 bits.
final class Soxr {
    /// Loads the library the first time that it is read. A confined process cannot do that.
    static var isLoaded: Bool { functions != nil }

    private static let functions: wavecrest_soxr? = {
        var functions = wavecrest_soxr()
        return wavecrest_soxr_load(&functions) ? functions : nil
    }()

    private let functions: wavecrest_soxr
    private let state: soxr_t
    private let channelCount: Int
    private let output: BlockBuffer<Float>

    init(from: Int, to: Int, channelCount: Int) throws(DecodeError) {
        guard let functions = Self.functions,
            let state = functions.soxr_create(
                Double(from), Double(to), UInt32(channelCount), nil, nil, nil, nil)
        else { throw .cannotResample }
        self.functions = functions
        self.state = state
        self.channelCount = channelCount
        output = BlockBuffer(channelCount: channelCount)
    }

    deinit { functions.soxr_delete(state) }

    /// The samples that are ready after these. Nil marks the end, and gives the rest.
    func convert(_ samples: UnsafeBufferPointer<Float>?) -> [Float] {
        var converted: [Float] = []
        var read = 0
        while true {
            let frames = (samples?.count ?? 0) / channelCount - read
            var (taken, given) = (0, 0)
            _ = functions.soxr_process(
                state, samples?.baseAddress?.advanced(by: read * channelCount), frames, &taken,
                output.samples.baseAddress, output.frames, &given)
            guard taken > 0 || given > 0 else { return converted }
            read += taken
            converted += output.prefix(given * channelCount)
        }
    }
}
