import Glibc
import WavecrestSignal
import WavecrestTestSupport
import WavecrestWaveform

func noise(count: Int, seed: Int = 1) -> [Float] {
    var random = SeededRandom(seed: seed)
    return (0..<count).map { _ in Float(Int32(truncatingIfNeeded: random.next())) / 0x1p32 }
}

func silence(count: Int) -> [Float] { Array(repeating: 0, count: count) }

func interleaved(_ channels: [Float]...) -> [Float] {
    (0..<channels[0].count * channels.count).map {
        channels[$0 % channels.count][$0 / channels.count]
    }
}

func amplitude(decibels: Double) -> Double { pow(10, decibels / 20) }

func total(ofDecibels levels: [Double]) -> Double {
    10 * log10(levels.reduce(0) { $0 + pow(10, $1 / 10) })
}

func isNear(_ actual: Double?, _ expected: Double, within tolerance: Double) -> Bool {
    actual.map { abs($0 - expected) <= tolerance } ?? false
}

extension SampleSink {
    func append(_ samples: ArraySlice<Float>, blockSize: Int) {
        for start in stride(from: samples.startIndex, to: samples.endIndex, by: blockSize) {
            samples[start...].prefix(blockSize).withUnsafeBufferPointer { append($0) }
        }
    }
}

/// Gives the frames between each two of `cuts` to a sink of their own.
func segments<Sink: SampleSink>(
    of samples: [Float], channelCount: Int, cuts: [Int], sink: (Int) -> Sink
) -> [Sink] {
    zip(cuts, cuts.dropFirst()).map { start, end in
        let sink = sink(start)
        sink.append(
            samples[start * channelCount..<end * channelCount], blockSize: 777 * channelCount)
        return sink
    }
}

func analyze(
    _ samples: [Float], sampleRate: Int = 8000, channelCount: Int = 1, blockFrames: Int = 4096,
    settings: AnalysisSettings = AnalysisSettings()
) -> Analysis {
    let analyzer = Analyzer(
        settings, sampleRate: sampleRate, channels: ChannelRole.usual(channelCount: channelCount))
    analyzer.append(samples[...], blockSize: blockFrames * channelCount)
    return analyzer.analysis
}
