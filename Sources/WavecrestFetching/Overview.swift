// WavecrestFetching: downloads audio from a URL that a user gave, without letting that user reach
// private networks through the server.
//
// - The origin is the server that the URL names.
// - The address policy (Policy/) says where a URL may lead. The host name is checked before each
//   request, redirects included. The IP address is checked as each connection opens, so a name that
//   resolves differently the second time gains nothing.
// - Validators are the `ETag` and `Last-Modified` of an earlier download. With them, the origin can
//   answer that the file has not changed.
//
// Start at `Fetcher.fetch`, which runs one `Download`.
