private import WavecrestCSignal
import WavecrestWaveform

/// How one spectrum is measured.
package struct SpectrumPlan: WindowPlan {
    package let fft: FFT
    fileprivate let grid: WindowGrid
    fileprivate let channelCount: Int
    /// The frames whose amplitude is reported.
    fileprivate let subject: Range<Int>
    private let sampleRate: Int

    /// The mean over a range. One shorter than a window is measured with what lies around it.
    package init(fft: FFT, over frames: Range<Int>, sampleRate: Int, channelCount: Int) {
        self.fft = fft
        self.sampleRate = sampleRate
        self.channelCount = channelCount
        grid = WindowGrid(size: fft.size, within: frames)
        subject = frames
    }

    /// One window, centred on `frame`.
    package init(fft: FFT, at frame: Int, sampleRate: Int, channelCount: Int) {
        self.init(
            fft: fft, over: frame - fft.size / 2..<frame + fft.size / 2, sampleRate: sampleRate,
            channelCount: channelCount)
    }

    package var frames: Range<Int> { max(grid.frames.lowerBound, 0)..<grid.frames.upperBound }

    package func meter(from frame: Int) -> SpectrumMeter { SpectrumMeter(self, from: frame) }

    package func join(_ meters: [SpectrumMeter]) -> Spectrum {
        var power = [Double](repeating: 0, count: fft.binCount)
        for (index, meter) in meters.enumerated() {
            meter.cutter.finish(
                before: meters[(index + 1)...].lazy.map(\.cutter), receiver: meter.add)
            for bin in power.indices { power[bin] += meter.sums.start[bin] / Double(grid.count) }
        }
        let squares = meters.reduce(0) { $0 + $1.squares }
        let count = meters.reduce(0) { $0 + $1.sampleCount }
        return Spectrum(
            fft: fft, sampleRate: sampleRate, power: power,
            amplitude: (squares / Double(max(count, 1))).squareRoot())
    }
}

/// Sums the spectra of one segment.
package final class SpectrumMeter: SampleSink {
    fileprivate let cutter: WindowCutter
    fileprivate let sums: AlignedBuffer<Double>
    fileprivate var squares = 0.0
    fileprivate var sampleCount = 0
    private let plan: SpectrumPlan
    /// The frame that comes next.
    package private(set) var position: Int

    fileprivate init(_ plan: SpectrumPlan, from frame: Int) {
        self.plan = plan
        position = frame
        sums = AlignedBuffer(repeating: 0, count: plan.fft.binCount)
        cutter = WindowCutter(
            grid: plan.grid, fft: plan.fft, channelCount: plan.channelCount, splitsChannels: false,
            from: frame)
    }

    package func append(_ samples: UnsafeBufferPointer<Float>) {
        cutter.consume(samples) { add($0, $1, $2) }
        let block = position..<position + samples.count / plan.channelCount
        position = block.upperBound
        let counted = plan.subject.clamped(to: block)
        guard let base = samples.baseAddress else { return }
        let start = base + (counted.lowerBound - block.lowerBound) * plan.channelCount
        squares += wavecrest_dot(start, start, counted.count * plan.channelCount)
        sampleCount += counted.count * plan.channelCount
    }

    fileprivate func add(_ windows: Range<Int>, _: Int, _ power: UnsafePointer<Float>) {
        for bin in 0..<sums.count {
            let lanes = power + bin * BatchTransform.laneCount
            var sum: Float = 0
            for lane in 0..<windows.count { sum += lanes[lane] }
            sums.start[bin] += Double(sum)
        }
    }
}
