internal import WavecrestCCrypto

/// libcrypto's algorithms, looked up once, and not before the first is needed.
enum Algorithms {
    nonisolated(unsafe) static let sha256 = load { EVP_MD_fetch(nil, "SHA256", nil) }
    nonisolated(unsafe) static let aesGCM = load { EVP_CIPHER_fetch(nil, "AES-128-GCM", nil) }

    private static func load(_ fetch: () -> OpaquePointer?) -> OpaquePointer {
        // Its clean-up at exit would pull the library from under threads that still hash.
        OPENSSL_init_crypto(UInt64(OPENSSL_INIT_NO_ATEXIT), nil)
        guard let algorithm = fetch() else { fatalError("libcrypto lacks SHA-256 or AES-GCM") }
        return algorithm
    }
}

/// With these algorithms libcrypto fails only for want of memory, and a wrong hash must not pass.
func require(_ status: Int32) { precondition(status == 1, "libcrypto failed") }
