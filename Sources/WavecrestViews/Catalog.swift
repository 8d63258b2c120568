import WavecrestOptions
import WavecrestRendering

/// Every view that has routes. Those, its link, its command and its API description follow from
/// `views`. `InfoView` is not among them, since it is a command only.
///
/// The views that have a property of their own here are used directly by something else: `peaks`
/// by `peaks.events`, the pictures by `embed` and by reports, and `check` and `diff` by their
/// commands.
package struct Catalog: Sendable {
    package let peaks = PeaksView()
    package let png: WaveformView
    package let svg: WaveformView
    package let card: CardView
    package let check = CheckView()
    package let diff = DiffView()
    package var views: [any View]
    package let waves: [WaveView]

    /// `styles` are a user's own, which join the built-in ones.
    package init(styles: [any WaveformStyle] = [], maxPixels: Int) {
        png = WaveformView(format: .png, styles: styles, maxPixels: maxPixels)
        svg = WaveformView(format: .svg, styles: styles, maxPixels: maxPixels)
        card = CardView(png, maxPixels: maxPixels)
        // Add a new view here.
        views = [
            peaks, BinaryPeaksView(), png, svg, card, CardView(svg, maxPixels: maxPixels),
            SpectrumView(), SpectrumPictureView(format: .png, maxPixels: maxPixels),
            SpectrumPictureView(format: .svg, maxPixels: maxPixels),
            SpectrogramView(), SpectrogramPictureView(maxPixels: maxPixels), AnalysisView(),
            check, CheckPictureView(maxPixels: maxPixels), diff,
            DiffPictureView(maxPixels: maxPixels),
        ]
        waves = [
            WaveView(format: .png, maxPixels: maxPixels),
            WaveView(format: .svg, maxPixels: maxPixels),
        ]
    }
}

extension [OptionSpec] {
    /// The options of all these, each once.
    package init(of offerings: [any Offering]) {
        var seen: Set<String> = []
        self = offerings.flatMap(\.options).filter { seen.insert($0.name).inserted }
    }
}
