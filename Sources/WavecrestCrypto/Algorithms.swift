internal import WavecrestCCrypto

/// The library's functions. A process loads it when it first hashes.
let libcrypto: wavecrest_crypto = {
    var functions = wavecrest_crypto()
    guard wavecrest_crypto_load(&functions) else {
        fatalError("libcrypto.so.3 could not be loaded. Install it (the package libssl3).")
    }
    // Its clean-up at exit would pull the library from under threads that still hash.
    _ = functions.OPENSSL_init_crypto(UInt64(OPENSSL_INIT_NO_ATEXIT), nil)
    return functions
}()

/// Loads the library now. A server must not leave that to a request, when it may have no descriptor
/// to spare, or learn only then that the library is missing.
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

/// With these algorithms libcrypto fails only for want of memory, and a wrong hash must not pass.
func require(_ status: Int32) { precondition(status == 1, "libcrypto failed") }
