import WavecrestOptions
import WavecrestRendering
import WavecrestText

extension WaveformView {
    /// The options that no style declares but that have an effect with this one, such as `measure`
    /// with `bars`, and the default of each where it is a fixed value.
    ///
    /// They are found by planning a picture and seeing which options that reads, so this list
    /// cannot disagree with what a request is allowed.
    package func generalOptions(takenBy style: any WaveformStyle) -> [(
        spec: OptionSpec, defaultValue: JSON?
    )] {
        // `floor` and `boost` are read only with this scale and this movement.
        let revealing = [("style", style.name), ("scale", "db"), ("movement", "reactive")]
        guard let given = try? Options(revealing, table: options, owner: name),
            let usual = try? Metering(Options([], table: [], owner: name), needs: style.needs),
            let decibels = try? Metering(given, needs: style.needs)
        else { preconditionFailure("These options are valid for every style") }
        // A low MAX_PIXELS would refuse the default size before all options are read.
        let unlimited = WaveformView(format: format, styles: [style], maxPixels: .max)
        _ = try? unlimited.plan(given)
        // `color` is read only without a tint, and the options of a tint only with one.
        let tinted = given.read.contains(Tinting.tintOption.name) ? Tinting.options.map(\.name) : []
        let read = given.read.union(tinted).subtracting(["style"])

        func color(_ color: Color) -> JSON { .string(String(color.hex.dropFirst())) }
        let defaults: [String: JSON?] = [
            "color": color(.played), "unplayedColor": color(.unplayed), "background": "transparent",
            "bandColors": .string(Tinting.standardColors), "crossovers": "250,2500",
            "padding": .integer(0),
            "normalize": .bool(usual.amplitudes.normalization != .off),
            "resample": .string(usual.resampling.rawValue),
            "floor": decibels.amplitudes.floor.map { .number(Double($0)) },
        ]
        let own = style.optionDescriptions.map(\.spec.name)
        return options.filter { read.contains($0.name) && !own.contains($0.name) }
            .map { ($0, defaults[$0.name] ?? nil) }
    }
}
