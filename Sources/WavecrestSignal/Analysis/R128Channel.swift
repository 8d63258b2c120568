import Glibc
import Synchronization
private import WavecrestCEbur128

/// A libebur128 meter for one channel. Using one for each channel avoids the library's limit on
/// their number.
final class R128Channel {
    /// The rates at which loudness is measured. Below 4 kHz the K-weighting filter's shelf is too
    /// close to half the sample rate, and libebur128 accepts no rate above this range.
    static let sampleRates = 4000...2_822_400

    /// libebur128 writes to global tables whenever a state is created, so creation is serialised.
    private static let creation = Mutex(())

    private let state: UnsafeMutablePointer<ebur128_state>

    init(sampleRate: Int, measuresTruePeak: Bool = false) {
        let mode = Int32((measuresTruePeak ? EBUR128_MODE_TRUE_PEAK : EBUR128_MODE_M).rawValue)
        let address = Self.creation.withLock { _ in
            UInt(bitPattern: ebur128_init(1, UInt(sampleRate), mode))
        }
        guard let state = UnsafeMutablePointer<ebur128_state>(bitPattern: address) else {
            fatalError("No memory for a loudness meter")
        }
        self.state = state
    }

    deinit {
        var state = Optional(state)
        ebur128_destroy(&state)
    }

    func add(_ samples: UnsafePointer<Float>, count: Int) {
        ebur128_add_frames_float(state, samples, count)
    }

    /// The K-weighted power of the last 100 ms, where 1 is 0 LUFS.
    var recentPower: Double {
        var loudness = -Double.infinity
        ebur128_loudness_window(state, 100, &loudness)
        return pow(10, loudness / 10)
    }

    /// The true peak among the samples last added.
    var recentTruePeak: Double {
        var peak = 0.0
        ebur128_prev_true_peak(state, 0, &peak)
        return peak
    }
}
