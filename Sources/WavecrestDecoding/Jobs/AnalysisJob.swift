import WavecrestSignal
import WavecrestSystem
import WavecrestWaveform

/// Takes the level figures of a passage, in one pass from its start to its end.
package struct AnalysisJob: Job {
    package static let name = "AnalysisJob"

    private let settings: AnalysisSettings
    private let passage: Passage

    package init(_ settings: AnalysisSettings, of passage: Passage) {
        self.settings = settings
        self.passage = passage
    }

    package var isBrief: Bool { passage.isBrief }

    package func run(on sources: AudioSources) throws -> Measured<Analysis> {
        let source = try sources.audio
        let (analyzers, info) = try source.read(known: passage.info) {
            shape -> [SinkRange<Analyzer>] in
            guard let frames = passage.frames(in: shape) else { return [] }
            let analyzer = Analyzer(
                settings(for: shape.fullScale), sampleRate: shape.sampleRate,
                channels: Self.roles(of: shape.layout),
                from: frames.lowerBound)
            return [SinkRange(frames, analyzer)]
        }
        return Measured(info: info, value: analyzers.first?.analysis)
    }

    package func accepts(_ output: Measured<Analysis>) -> Bool {
        output.fits(passage) { _ in true }
    }

    package func isOutdated(_ output: Measured<Analysis>) -> Bool {
        output.value?.isComplete == false
    }

    /// µ-law, for one, clips at −0.17 dBFS, and so would never reach the default threshold.
    private func settings(for fullScale: FullScale) -> AnalysisSettings {
        guard fullScale != .usual, settings.clipThreshold <= 0 else { return settings }
        var lowered = settings
        lowered.clipThreshold = min(settings.clipThreshold, fullScale.decibels - 0.001)
        return lowered
    }

    static func roles(of layout: [Speaker]) -> [ChannelRole] {
        // A lone channel is the programme, whichever loudspeaker it was meant for.
        guard layout.count > 1 else { return [.main] }
        // The back pair stands at 110° in 5.1, and moves behind when there is a side pair too.
        let surround: [Speaker] =
            layout.contains(.sideLeft) ? [.sideLeft, .sideRight] : [.backLeft, .backRight]
        return layout.map {
            $0 == .lowFrequency ? .lowFrequency : surround.contains($0) ? .surround : .main
        }
    }

    package func write(to writer: inout ByteWriter) {
        settings.write(to: &writer)
        passage.write(to: &writer)
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        settings = try AnalysisSettings(from: &reader)
        passage = try Passage(from: &reader)
    }
}
