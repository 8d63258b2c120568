internal import WavecrestCCrypto

/// The library's functions. A process loads it when it first hashes.
let libcrypto: wavecrest_crypto = {
    var functions = wavecrest_crypto()
    guard wavecrest_crypto_load(&functions) else {
        fatalError("libcrypto.so.3 could not be loaded. Install it (the package libssl3).")
    }
    // By default libcrypto frees its state at exit, while other threads may still be hashing.
    _ = functions.OPENSSL_init_crypto(UInt64(OPENSSL_INIT_NO_ATEXIT), nil)
    return functions
}()

/// Loads libcrypto now. A server calls this at start, so that a missing library is reported at
/// once, and so that no request has to load it when descriptors have run out.
package func loadLibcrypto() { _ = SHA256.hash([]) }

/// libcrypto's algorithms, each looked up once.
enum Algorithms {
    nonisolated(unsafe) static let sha256 = found(libcrypto.EVP_MD_fetch(nil, "SHA256", nil))
    nonisolated(unsafe) static let aesGCM = found(
        libcrypto.EVP_CIPHER_fetch(nil, "AES-128-GCM", nil))

    private static func found(_ algorithm: OpaquePointer?) -> OpaquePointer {
        guard let algorithm else { fatalError("libcrypto lacks SHA-256 or AES-GCM") }
        return algorithm
    }
}

/// Stops the program if a libcrypto call failed. With these algorithms that happens only when
/// memory has run out, and going on would give a wrong hash.
func require(_ status: Int32) { precondition(status == 1, "libcrypto failed") }
