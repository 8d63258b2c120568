// WavecrestCurl: HTTP requests made through libcurl, which is loaded when it is first needed.
//
// A `Transfer` describes one request. `CurlClient.perform` sends it, blocks until it ends, passes the
// body to a closure block by block, and returns a `ReplyHead`. Redirects are not followed here.
//
// This module has no policy. WavecrestFetching uses it to download users' URLs, and WavecrestS3 to
// talk to a bucket.
