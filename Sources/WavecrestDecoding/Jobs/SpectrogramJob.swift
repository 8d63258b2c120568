import WavecrestAdmission
import WavecrestSignal
import WavecrestSystem
import WavecrestWaveform

/// Takes spectra over the time of a passage.
package struct SpectrogramJob: Job {
    package static let name = "SpectrogramJob"

    private let layout: SpectrogramLayout
    private let passage: Passage
    private let mostLevels: Int

    /// A spectrogram that would have more than `mostLevels` is not measured.
    package init(_ layout: SpectrogramLayout, of passage: Passage, mostLevels: Int) {
        self.layout = layout
        self.passage = passage
        self.mostLevels = mostLevels
    }

    package var isBrief: Bool { passage.isBrief }

    /// Each column takes at least one transform, however short the audio is.
    package var extraCost: Cost {
        let channels = passage.info?.channelCount ?? 2
        let samples = layout.columnCount * layout.fft.size * channels
        let bands = layout.bands.count ?? layout.fft.binCount
        let levels = layout.columnCount * bands * (layout.splitsChannels ? channels : 1)
        return Cost(seconds: Double(samples) * 4e-9 + Double(levels) * 1e-8)
            + .result(bytes: 2 * min(levels, mostLevels))
    }

    package func run(on sources: AudioSources) throws -> Measured<Spectrogram> {
        try sources.audio.measure(passage) { frames, shape in
            plan(over: frames, sampleRate: shape.sampleRate, channelCount: shape.channelCount)
        }
    }

    package func accepts(_ output: Measured<Spectrogram>) -> Bool {
        let info = output.info
        let expected = passage.frames(in: info).flatMap {
            plan(over: $0, sampleRate: info.sampleRate, channelCount: info.channelCount)
        }
        return output.fits(passage) { expected?.describes($0) ?? false }
    }

    private func plan(over frames: Range<Int>, sampleRate: Int, channelCount: Int)
        -> SpectrogramPlan?
    {
        SpectrogramPlan(layout, over: frames, sampleRate: sampleRate, channelCount: channelCount)
            .flatMap { $0.levelCount <= mostLevels ? $0 : nil }
    }

    package func write(to writer: inout ByteWriter) {
        layout.write(to: &writer)
        passage.write(to: &writer)
        writer.write(mostLevels)
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        layout = try SpectrogramLayout(from: &reader)
        passage = try Passage(from: &reader)
        mostLevels = try reader.read()
    }
}
