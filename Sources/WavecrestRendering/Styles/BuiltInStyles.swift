/// The styles that every program offers. To add one, write its Swift file beside this one and its
/// script in WavecrestWeb/files/player/styles, and list it here.
let builtInStyles: [any WaveformStyle] = [
    .bars, .mirroredBars, .dancingBars, .line, .dots, .circular, .scrubber, .classic, .wave,
]
