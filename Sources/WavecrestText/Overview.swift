// WavecrestText: text as it enters and leaves the program. It depends on nothing else.
//
// - Decoding: `String(decodingFile:)` turns the bytes of a user's file into text.
// - Escaping: `xmlEscaped` for SVG, HTML and XML, and `percentEncoded` for URLs.
// - Printable text is one line with no control characters, and so is safe in a terminal or a log.
//   `quoted` makes a user's text printable and short, for use inside an error message.
// - `base64` and `base64URL` write bytes as text, and `decodingBase64` reads them.
// - A timecode is a time as people write it, such as `1:05`.
// - `JSON` is a value that can be parsed and written.
//
// Each of these is done here and nowhere else.
