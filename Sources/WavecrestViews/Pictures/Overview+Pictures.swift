// Pictures: the views `waveform`, `card` and `wave`, each as PNG and as SVG.
//
// A `PictureFrame` has the size, the background and the file format. A `Snapshot` makes the scene
// that goes in it, or in a card, and has three parts:
//
// - `Metering`: how levels are measured, pooled and scaled into the lanes that a style draws.
// - `Tinting`: how they are coloured by frequency, if they are.
// - A `WaveformPicture` from WavecrestRendering, which lacks only those lanes.
//
// The levels come from audio, or from `Precomputed` data: JSON or an audiowaveform `.dat` file that
// the caller sends in place of audio. `WaveformPicture(of:)` takes them from a plain `Summary`.
