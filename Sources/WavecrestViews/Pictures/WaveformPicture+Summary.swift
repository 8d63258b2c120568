import WavecrestOptions
import WavecrestRendering
import WavecrestText
import WavecrestWaveform

extension WaveformPicture {
    /// Bars, points and curves in all lanes together. This bounds the size of an SVG.
    private static let mostElements = 500_000

    /// A picture of a summary, measured with the same defaults as the command and the service use.
    ///
    /// Two things differ, since there is no audio to go back to. Where the picture is finer than
    /// the summary, the command decodes again, and this uses the summary's nearest bins. A style
    /// that needs a spectrum gets amplitudes, as it does from precomputed data.
    package init(
        of summary: Summary, style: any WaveformStyle = .mirroredBars, size: Size? = nil,
        pixelRatio: Double = 1, range: TimeRange = .init(), splitsChannels: Bool = false
    ) throws(OptionError) {
        guard let frames = range.frames(sampleRate: summary.sampleRate, audioFrames: summary.frames)
        else {
            throw OptionError(
                "start",
                "\(option: "start") is \(JSON.number(range.start).text) s, but the audio ends at "
                    + "\(JSON.number(summary.duration).text) s. Choose an earlier start.")
        }
        self.init(lanes: [], style: style, size: size ?? style.layout.defaultSize)
        self.style.adapt(to: StyleConditions(pixelRatio: pixelRatio))
        let rate = Double(summary.sampleRate)
        visibleRange = Double(frames.lowerBound) / rate...Double(frames.upperBound) / rate

        var needs = style.needs
        if needs.levels == .spectrum { needs.levels = .amplitudes }
        let metering = try Metering(Options([], table: [], owner: style.name), needs: needs)
        let channels: [Int?] = splitsChannels ? Array(0..<summary.channelCount) : [nil]
        let count = try levelCount(lanes: channels.count)
        lanes = metering.lanes(of: summary, frames: frames, channels: channels, count: count)
    }

    /// How many levels each lane needs: the number `asked` for, or else what the style wants.
    /// Throws if the picture would then hold too many elements.
    func levelCount(lanes: Int, asked: Int? = nil, available: Int = .max) throws(OptionError) -> Int
    {
        let needs = style.needs
        let wanted = max(1, style.levelCount(for: laneSize(of: lanes)))
        let count = asked ?? (needs.interpolates ? min(wanted, available) : wanted)
        // A ring draws the markers again in each lane, with up to four shapes for each.
        let markerShapes = style.layout.isLinear ? 0 : 4 * markers.count
        let elements = (needs.elementCount ?? count) + markerShapes
        guard elements <= Self.mostElements / lanes else {
            throw Amplitudes.channelsOption.error(
                "\(lanes) lanes of \(elements) elements are more than the \(Self.mostElements) that "
                    + "a picture can hold. Merge the channels, or ask for less detail.")
        }
        return count
    }
}

extension StyleLayout {
    var defaultSize: Size {
        isLinear ? Size(width: 800, height: 160) : Size(width: 400, height: 400)
    }
}
