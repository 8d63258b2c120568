// WavecrestRendering: turns levels into SVG and PNG. It knows nothing of audio files or of HTTP.
//
// A picture is made in three steps:
//
// 1. A style (Styles/) draws a lane, which is the row of levels of one channel, or of all channels
//    merged. Styling/ holds the protocol that every style follows, and helpers for styles.
// 2. `WaveformPicture` (Picture/) stacks the lanes, applies the movement (how the picture reacts to
//    the playhead), and adds the overlays (Overlays/): markers, chapters, the selection and the
//    time axis. A `Tint` colours the levels by frequency. A `Card` frames a waveform as a link preview.
//    The result is a scene (Scene/): a list of shapes, each with a paint (a colour or a gradient).
// 3. SVG/ writes the scene as text. Or Raster/ fills pixels from it, and PNG/ compresses those.
//    Both work from the same scene, so the two formats show the same picture.
//
// Lengths are in points. A PNG has `scale` pixels to a point, and an SVG has one unit to a point.
// A place is a position from 0 to 1 along the time that is shown. A pitch is the distance from one
// bar's left edge to the next one's.
