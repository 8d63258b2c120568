// WavecrestKit: the library for Swift programs. One import leads from an audio file to a picture.
//
//     let audio = try AudioFile("episode.mp3")
//     let summary = try await audio.summary()
//     try WaveformPicture(summary).write(to: "wave.png")
//
// - An `AudioFile` is an open file, of which one can ask a summary, an analysis, spectra and tags.
// - An `AudioDecoder` says where decoding runs: in this process, or in confined worker processes.
// - A `Summary` holds the levels of some audio at every zoom, in a small fraction of its size. It
//   comes from a file, or from a `SummaryBuilder` that is fed samples, and can be saved and loaded.
// - A `WaveformPicture` draws a summary in a style, as SVG or PNG.
// - Everything here throws `WavecrestError` and nothing else.
//
// This module measures and draws nothing itself. It checks arguments, runs the same jobs and
// picture code as the command and the server, and re-exports their types.
