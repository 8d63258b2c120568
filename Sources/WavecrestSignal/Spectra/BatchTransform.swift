import Glibc
private import WavecrestCSignal

/// Takes the power spectra of several windows at once, one in each lane of a vector.
///
/// Power is scaled so that the bins of a full-scale sine sum to 1, whatever the window.
struct BatchTransform: ~Copyable {
    static let laneCount = Int(WAVECREST_LANES)

    /// Where each lane's window begins among the samples.
    let starts = AlignedBuffer(repeating: 0, count: laneCount)
    /// The result, as `[bin][lane]`.
    let power: AlignedBuffer<Float>

    private let taper: AlignedBuffer<Float>
    private let twiddles: AlignedBuffer<Float>
    private let reversed: AlignedBuffer<UInt32>
    private let work: AlignedBuffer<Float>

    init(_ fft: FFT) {
        let weights = fft.window.weights(count: fft.size)
        let scale = 1 / (Double(fft.size) * weights.reduce(0) { $0 + $1 * $1 }).squareRoot()
        taper = AlignedBuffer(weights.map { Float($0 * scale) })
        twiddles = AlignedBuffer(
            (0..<2 * fft.size).map { index in
                let angle = -2 * Double.pi * Double(index / 2) / Double(fft.size)
                return Float(index.isMultiple(of: 2) ? cos(angle) : sin(angle))
            })
        var order: [UInt32] = [0]
        while order.count < fft.size / 2 { order = order.map { 2 * $0 } + order.map { 2 * $0 + 1 } }
        reversed = AlignedBuffer(order)
        work = AlignedBuffer(repeating: 0, count: fft.size * Self.laneCount)
        power = AlignedBuffer(repeating: 0, count: fft.binCount * Self.laneCount)
    }

    /// Sets `power` to the mean of the channels' powers. Averaging powers, and not samples, keeps
    /// channels in opposite phase from cancelling.
    func measure(_ channels: Range<Int>, of frames: borrowing PlanarBuffer) {
        var plan = wavecrest_fft(
            size: taper.count, taper: taper.start, twiddles: twiddles.start,
            reversed: reversed.start, work: work.start)
        memset(power.start, 0, power.count * MemoryLayout<Float>.stride)
        for channel in channels {
            wavecrest_add_power(
                &plan, frames[channel], starts.start, 1 / Float(channels.count), power.start)
        }
    }
}
