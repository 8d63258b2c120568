// Pictures: the views `waveform.png`, `waveform.svg`, `wave.png` and `wave.svg`.
//
// `WaveformView` reads a request's options into a `Snapshot`, which has three parts:
//
// - `PictureFrame`: the size, the background and the file format.
// - `Metering`: how levels are measured, pooled and scaled into the lanes that a style draws.
// - A `WaveformPicture` from WavecrestRendering, which lacks only those lanes.
//
// The levels come from audio, or from `Precomputed` data: JSON or an audiowaveform `.dat` file that
// the caller sends in place of audio. `WaveformPicture(of:)` takes them from a plain `Summary`.
