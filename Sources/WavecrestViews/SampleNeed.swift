import WavecrestOptions

/// Whether a request goes through all the samples, besides reading the summary.
///
/// It is a hint, read from options by name as `ReplySize` is. A wrong one costs time and no more.
package enum SampleNeed: Sendable {
    case unlikely
    /// It depends on whether this audio's summary is fine enough for so many buckets.
    case possible
    case certain

    /// Call it after the view has checked the options.
    init(of view: any View, _ options: Options) {
        func text(_ name: String) -> String? {
            options.given.first { $0.name == name }?.value.lowercased()
        }
        func number(_ name: String) -> Double { text(name).flatMap(Double.init) ?? 0 }
        let kind = family(ofView: view.name)
        let isWhole = text("start") == nil && text("end") == nil
        let isTinted = (text("tint") ?? "none") != "none"
        let missesBins = number("samplesPerPixel").truncatingRemainder(dividingBy: 256) != 0
        let isFine = missesBins || number("pixelsPerSecond") > 0 || number("perSecond") > 25
        let buckets = text("format") == "wavesurfer" ? 8000 : max(number("count"), number("bins"))
        if !isWhole || view.inputs.count > 1 {
            self = .unlikely
        } else if kind == "spectrum" || text("style")?.hasPrefix("dancing") == true {
            self = text("time") == nil && text("progress") == nil ? .certain : .unlikely
        } else if ["spectrogram", "analysis", "check"].contains(kind) || isTinted || isFine {
            self = .certain
        } else {
            self = buckets > 1000 || number("perSecond") > 3 ? .possible : .unlikely
        }
    }
}
