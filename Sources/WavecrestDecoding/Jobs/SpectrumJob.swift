import WavecrestSignal
import WavecrestSystem
import WavecrestWaveform

/// Takes the spectrum of one window, or the mean over a passage.
package struct SpectrumJob: Job {
    package static let name = "SpectrumJob"

    private let fft: FFT
    private let passage: Passage
    private let isInstant: Bool

    package init(_ fft: FFT, over passage: Passage) {
        self.fft = fft
        self.passage = passage
        isInstant = false
    }

    package init(_ fft: FFT, atStartOf passage: Passage) {
        let instant = TimeRange(start: passage.range.start, end: passage.range.start)
        self.fft = fft
        self.passage = Passage(instant, info: passage.info)
        isInstant = true
    }

    package var isBrief: Bool { passage.isBrief }

    package func run(on sources: AudioSources) throws -> Measured<Spectrum> {
        let source = try sources.audio
        guard isInstant else {
            return try source.measure(passage) { frames, shape in
                SpectrumPlan(
                    fft: fft, over: frames, sampleRate: shape.sampleRate,
                    channelCount: shape.channelCount)
            }
        }
        // Trusting the container's length saves decoding the whole file for one window.
        if passage.info == nil, let stated = try source.statedInfo(),
            passage.frames(in: stated) != nil
        {
            let (measured, isWhole) = try measureInstant(on: source, known: stated)
            if isWhole { return measured }
        }
        return try measureInstant(on: source, known: passage.info).measured
    }

    /// `isWhole` is false if the audio ended within the window, earlier than `known` says.
    private func measureInstant(on source: AudioSource, known: AudioInfo?) throws
        -> (measured: Measured<Spectrum>, isWhole: Bool)
    {
        var plan: SpectrumPlan?
        let (meters, info) = try source.read(known: known) { shape in
            plan = passage.frames(in: shape).map {
                SpectrumPlan(
                    fft: fft, at: $0.lowerBound, sampleRate: shape.sampleRate,
                    channelCount: shape.channelCount)
            }
            return plan.map { AudioSource.parts(of: $0, in: shape) } ?? []
        }
        return (
            Measured(info: info, value: plan?.join(meters)),
            meters.last?.position == plan.map { min($0.frames.upperBound, info.frames) }
        )
    }

    package func accepts(_ output: Measured<Spectrum>) -> Bool {
        output.fits(passage) { $0.fft == fft && $0.sampleRate == output.info.sampleRate }
    }

    package func write(to writer: inout ByteWriter) {
        fft.write(to: &writer)
        passage.write(to: &writer)
        writer.write(isInstant)
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        fft = try FFT(from: &reader)
        passage = try Passage(from: &reader)
        isInstant = try reader.readFlag()
    }
}
