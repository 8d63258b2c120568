// WavecrestFetching: downloads audio from a URL that a user gave, without letting that user reach
// private networks through the server.
//
// - The origin is the server that the URL names.
// - The address policy (Policy/) says where a URL may lead. The host name is checked before each
//   request, redirects and a playlist's segments included. The IP address is checked as each
//   connection opens, so a name that resolves differently the second time gains nothing.
// - Validators are the `ETag` and `Last-Modified` of an earlier download. With them, the origin can
//   answer that the file has not changed.
// - A playlist is one of HTTP Live Streaming (HLS, RFC 8216). A media playlist lists segments, which
//   are short files of audio. A master playlist lists media playlists.
// - To follow a URL is to keep reading it as it grows: a stream, a live playlist or a growing file.
//
// Start at `Fetcher`. Its `fetch` runs a `Download`, and its `follow` runs a `Follower`. Both make
// their requests through a `Session`.
