// WavecrestService is the HTTP API: routes, access rules, stored audio, replies and metrics.
//
// Every request starts in `Service.respond`, which finds its route, checks its access, and answers
// from the reply cache if it can. Otherwise a task runs the route's handler. For a view that is
// `ViewHandler.answer`, which is the best place to start reading. Its steps are:
//
//   1. Read the options          View.plan
//   2. Name the audio            InputReader      an id, a URL, or the body, which it receives
//   3. Get its summary           AudioResolver    from memory, the store, an origin or a decode
//   4. Render                    ViewRenderer     runs the plan, and any jobs that it needs
//   5. Reply                     Representation, ReplyCache
//
// Folders:
//
//   Routing      From a request to its route and its options.
//   Access       Who may do what.
//   Handlers     One type for each kind of route. None calls another.
//   Inputs       Steps 2 and 3. What is here belongs to one request.
//   Arriving     Downloads that outlive their requests, replies that do not wait, and live streams.
//   Library      What outlives a request: summaries, sources, derived results and URLs.
//   Replies      Steps 4 and 5, and errors.
//   OpenAPI      openapi.yaml, made from the route table.
//   Operations   The log and the metrics.
//
// Terms:
//
//   id               The SHA-256 of an audio file, or `demo`.
//   source           The file as it was uploaded or fetched. It can be evicted before its summary.
//   summary          The levels that one decode keeps of a file, from which most views are drawn.
//   entry            All that the store has under one id.
//   derived result   The stored result of a job, such as an analysis or another track's summary.
//   spool            A temporary file that an upload or a download is written to as it arrives.
//   bucket           The S3 bucket that replicas share, if there is one. Its API is `SharedTier`.
//   pin              A mark that exempts an entry from eviction.
//   grant            What a request is allowed, given its key, signature or token.
//   problem          An error as the caller gets it (RFC 9457).
