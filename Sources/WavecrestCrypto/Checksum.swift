internal import WavecrestCCrypto

/// A fast guard against damage, though not against forgery.
///
/// It is the first eight bytes of AES-128-GMAC with a key and nonce of zeros: a polynomial hash,
/// like a CRC, that processors compute at the speed of memory.
package struct Checksum: ~Copyable, @unchecked Sendable {
    private let context = libcrypto.EVP_CIPHER_CTX_new()

    package init() {
        let zeros = [UInt8](repeating: 0, count: 16)
        require(libcrypto.EVP_EncryptInit_ex(context, Algorithms.aesGCM, nil, zeros, zeros))
    }

    deinit { libcrypto.EVP_CIPHER_CTX_free(context) }

    package mutating func update(_ bytes: UnsafeRawBufferPointer) {
        guard let base = bytes.baseAddress?.assumingMemoryBound(to: UInt8.self) else { return }
        var written: Int32 = 0
        for offset in stride(from: 0, to: bytes.count, by: 1 << 30) {
            let count = Int32(min(1 << 30, bytes.count - offset))
            require(libcrypto.EVP_EncryptUpdate(context, nil, &written, base + offset, count))
        }
    }

    package mutating func update(_ bytes: [UInt8]) { bytes.withUnsafeBytes { update($0) } }

    /// The checksum of all the bytes so far.
    package func finalize() -> UInt64 {
        let copy = libcrypto.EVP_CIPHER_CTX_new()
        defer { libcrypto.EVP_CIPHER_CTX_free(copy) }
        var tag = [UInt8](repeating: 0, count: 16)
        var written: Int32 = 0
        require(libcrypto.EVP_CIPHER_CTX_copy(copy, context))
        require(libcrypto.EVP_EncryptFinal_ex(copy, &tag, &written))
        require(libcrypto.EVP_CIPHER_CTX_ctrl(copy, EVP_CTRL_GCM_GET_TAG, 16, &tag))
        return tag.withUnsafeBytes { $0.loadUnaligned(as: UInt64.self) }
    }
}
