import Glibc

/// Why a system call failed.
package struct Errno: Error, Hashable, CustomStringConvertible {
    package let code: Int32

    package init(_ code: Int32) { self.code = code }

    package static let notFound = Errno(ENOENT)
    package static let wouldBlock = Errno(EAGAIN)
    package static let exists = Errno(EEXIST)

    package var isOutOfSpace: Bool { code == ENOSPC || code == EDQUOT || code == EFBIG }
    package var isOutOfDescriptors: Bool { code == EMFILE || code == ENFILE }

    package var description: String { String(cString: strerror(code)) }
}

/// Runs a call that returns -1 on failure, again if a signal interrupts it.
@discardableResult
package func systemCall<Value: FixedWidthInteger>(_ call: () -> Value) throws(Errno) -> Value {
    while true {
        let value = call()
        if value != -1 { return value }
        if errno != EINTR { throw Errno(errno) }
    }
}
