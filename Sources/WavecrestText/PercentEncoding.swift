extension StringProtocol {
    /// RFC 3986 §2.1. Only ASCII may be kept.
    package func percentEncoded(keeping isKept: (UInt8) -> Bool) -> String {
        utf8.map { byte in
            isKept(byte)
                ? String(UnicodeScalar(byte))
                : (byte < 16 ? "%0" : "%") + String(byte, radix: 16, uppercase: true)
        }.joined()
    }
}
