// WavecrestCrypto: hashes, computed by libcrypto, which is loaded when it is first needed.
//
// - `SHA256` gives each audio file its id.
// - `HMAC` signs links and tokens. Compare signatures with `constantTimeEquals`.
// - `Checksum` detects damage to stored files. It is much faster than SHA-256, but anyone can forge
//   it, so it proves nothing about who wrote a file.
// - `hex` writes bytes as text.
