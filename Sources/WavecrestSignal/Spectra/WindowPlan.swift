import WavecrestBytes
import WavecrestWaveform

/// How windows of audio are measured: give each segment of `frames` to a meter, then join them.
package protocol WindowPlan: Sendable {
    associatedtype Meter: SampleSink
    associatedtype Result: ByteCodable & Sendable

    var fft: FFT { get }
    /// The frames to decode, as far as the audio has them.
    var frames: Range<Int> { get }

    func meter(from frame: Int) -> Meter
    /// Takes the meters of adjoining segments, in order.
    func join(_ meters: [Meter]) -> Result
}

extension FFT {
    /// About how many bytes one meter works in: a batch of windows for each channel, and its transform.
    package func meterSize(channelCount: Int) -> Int { size * (22 * channelCount + 80) }
}
