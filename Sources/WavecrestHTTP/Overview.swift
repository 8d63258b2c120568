// WavecrestHTTP: an HTTP/1.1 server. It knows nothing of audio.
//
// A `Server` asks its `Responder` about each request. The responder either replies at once, on the
// event loop, or returns a closure that runs as a task and may read the body.
//
// - The event loop is one serial queue that reads and writes every socket. Nothing on it may block.
// - The head of a message is its first line and its header fields.
// - Framing is how the end of a body is marked: by `Content-Length`, by chunks, or by closing.
// - Draining is a graceful shutdown: requests in flight may finish, and no new ones are accepted.
// - Lingering is reading and discarding input for a while after the last reply. Closing a socket that
//   has unread input would reset the connection, and the client could lose that reply.
//
// Messages/ has requests and responses, Parsing/ reads them from bytes, Serving/ runs connections,
// and Content/ has query strings, ranges, gzip and multipart forms.
