internal import WavecrestCCrypto

/// SHA-256 of bytes that arrive in pieces.
package struct SHA256: ~Copyable, @unchecked Sendable {
    private let context = libcrypto.EVP_MD_CTX_new()

    package init() { require(libcrypto.EVP_DigestInit_ex(context, Algorithms.sha256, nil)) }

    deinit { libcrypto.EVP_MD_CTX_free(context) }

    package static func hash(_ bytes: [UInt8]) -> [UInt8] {
        var digest = [UInt8](repeating: 0, count: 32)
        require(libcrypto.EVP_Digest(bytes, bytes.count, &digest, nil, Algorithms.sha256, nil))
        return digest
    }

    package mutating func update(_ bytes: UnsafeRawBufferPointer) {
        require(libcrypto.EVP_DigestUpdate(context, bytes.baseAddress, bytes.count))
    }

    package mutating func update(_ bytes: [UInt8]) { bytes.withUnsafeBytes { update($0) } }

    /// The digest of all the bytes so far.
    package func finalize() -> [UInt8] {
        let copy = libcrypto.EVP_MD_CTX_new()
        defer { libcrypto.EVP_MD_CTX_free(copy) }
        var digest = [UInt8](repeating: 0, count: 32)
        require(libcrypto.EVP_MD_CTX_copy_ex(copy, context))
        require(libcrypto.EVP_DigestFinal_ex(copy, &digest, nil))
        return digest
    }
}
