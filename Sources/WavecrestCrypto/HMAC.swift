internal import WavecrestCCrypto

package enum HMAC {
    package static func sha256(key: [UInt8], message: [UInt8]) -> [UInt8] {
        var code = [UInt8](repeating: 0, count: 32)
        let result = libcrypto.HMAC(
            Algorithms.sha256, key, Int32(key.count), message, message.count, &code, nil)
        require(result == nil ? 0 : 1)
        return code
    }
}

/// Compares in a time that depends on the lengths alone.
package func constantTimeEquals(_ left: [UInt8], _ right: [UInt8]) -> Bool {
    left.count == right.count && libcrypto.CRYPTO_memcmp(left, right, left.count) == 0
}
