import WavecrestBytes
import WavecrestWaveform

/// A fast Fourier transform of one size and window.
///
///     let spectrum = FFT(size: 4096)?.spectrum(of: samples, sampleRate: 48000)
public struct FFT: Hashable, Sendable {
    /// The samples in one window.
    public let size: Int
    /// The taper applied to each window.
    public let window: WindowFunction

    package static let sizes = 64...65536

    /// A size of 1024 with the Hann window.
    public static let standard = FFT(size: 1024)!

    /// Fails unless `size` is a power of two from 64 to 65536.
    public init?(size: Int = 1024, window: WindowFunction = .hann) {
        guard Self.sizes.contains(size), size.nonzeroBitCount == 1 else { return nil }
        self.size = size
        self.window = window
    }

    /// The number of bins from 0 Hz to half the sample rate.
    public var binCount: Int { size / 2 + 1 }

    /// The mean power of half-overlapping windows over interleaved `samples`, and over their
    /// channels. Fewer samples than one window are centred in silence. NaN and infinity count as 0.
    ///
    /// With no whole frame, which includes a `sampleRate` or `channelCount` below 1, there is no
    /// audio to measure, and every bin is 0.
    public func spectrum(of samples: [Float], sampleRate: Int, channelCount: Int = 1) -> Spectrum {
        guard sampleRate > 0, channelCount > 0, samples.count >= channelCount else {
            return Spectrum(
                fft: self, sampleRate: max(sampleRate, 1),
                power: Array(repeating: 0, count: binCount), amplitude: 0)
        }
        let plan = SpectrumPlan(
            fft: self, over: 0..<samples.count / channelCount, sampleRate: sampleRate,
            channelCount: channelCount)
        let meter = plan.meter(from: 0)
        meter.append(samples.map(AudioBounds.bounded))
        return plan.join([meter])
    }
}

extension FFT: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        writer.write(size)
        writer.write(WindowFunction.all.firstIndex(of: window) ?? 0)
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        let size = try reader.read(Int.self)
        let window = WindowFunction.all[try reader.read(in: 0...WindowFunction.all.count - 1)]
        guard let fft = FFT(size: size, window: window) else { throw MalformedBytes() }
        self = fft
    }
}
