// WavecrestViews turns audio and options into a result: peaks, a picture, a spectrum, a verdict.
// It knows nothing of HTTP or of the command line. The server and the commands both call it, which
// is why they give the same answers.
//
// Terms:
//
//   view      One thing that can be asked of audio, such as `peaks` or `waveform.png`. The
//             `Catalog` lists them all. Views whose names differ only in the extension form a
//             family, which is one command.
//   plan      A view with its options read and checked, ready to run. Planning comes before any
//             audio is received, so a wrong option costs no upload.
//   input     One of the pieces of audio that a view reads. Most views have one; see `Input`.
//   audio     An input as the view sees it: a way to get its summary and to run jobs on it. The
//             server and the commands each implement `Audio`.
//   summary   The minimum, maximum and mean square of short runs of samples, made by one decode.
//   source    The file itself. Views that need samples run a job on it, in a worker process.
//   excerpt   The range of a summarised audio that the options `start` and `end` choose.
//   bucket    One of the equal spans of time that a range is cut into. Each gives one value.
//   grain     The fewest frames that a caller may measure at once. See `Audio.grain`.
//   result    What a JSON view returns: a Swift value that declares its members, from which come
//             both its JSON and its schema in openapi.yaml.
//
// To add a view, write one file that conforms to `JSONView` (it has an example) or to `View`, list
// it in `Catalog`, and run `wavecrest openapi > openapi.yaml`. That gives it its routes, its link
// in replies, its schema and its command.
