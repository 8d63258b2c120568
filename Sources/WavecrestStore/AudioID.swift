import WavecrestCrypto
import WavecrestSystem

/// The SHA-256 of an audio file.
package struct AudioID: Hashable, Sendable, CustomStringConvertible {
    /// The 32 bytes of the digest. A tuple, unlike an array, needs no allocation.
    private var words: (UInt64, UInt64, UInt64, UInt64) = (0, 0, 0, 0)

    /// From 64 hexadecimal digits of either case.
    package init?(hex: some StringProtocol) { self.init(digits: hex.utf8) }

    package init(hashing bytes: [UInt8]) { self.init(digest: SHA256.hash(bytes)) }

    init(digest: [UInt8]) { withUnsafeMutableBytes(of: &words) { $0.copyBytes(from: digest) } }

    init?(digits: some Collection<UInt8>) {
        guard digits.count == 64 else { return nil }
        let isValid = withUnsafeMutableBytes(of: &words) { bytes in
            for (position, digit) in digits.enumerated() {
                guard let value = digit.hexValue else { return false }
                bytes[position / 2] = bytes[position / 2] << 4 | value
            }
            return true
        }
        guard isValid else { return nil }
    }

    var digest: [UInt8] { withUnsafeBytes(of: words) { Array($0) } }
    package var hex: String { digest.hex }
    package var description: String { hex }

    package static func == (left: AudioID, right: AudioID) -> Bool { left.words == right.words }

    package func hash(into hasher: inout Hasher) {
        hasher.combine(words.0)
        hasher.combine(words.1)
    }
}
