import Glibc

extension StringProtocol {
    /// Whether it has only ASCII letters, digits and the given marks.
    package func isAlphanumeric(or marks: String) -> Bool {
        utf8.allSatisfy { $0.isAlphanumeric(or: marks) }
    }

    /// Whether it can stand in a header as it is.
    package var isPrintableASCII: Bool { utf8.allSatisfy { $0 >= 0x20 && $0 < 0x7F } }
}

extension UInt8 {
    func isAlphanumeric(or marks: String) -> Bool {
        (self < 0x80 && isalnum(Int32(self)) != 0) || marks.utf8.contains(self)
    }
}
