import Glibc
import WavecrestCSystem

/// One end of a blocking link to another process, which carries whole messages and descriptors.
///
/// On the wire a message is a tag byte, a 64-bit length and the payload.
package struct MessageChannel: Sendable {
    package struct Message {
        package let tag: UInt8
        package let payload: [UInt8]
        package let descriptors: [FileDescriptor]
    }

    package let socket: FileDescriptor

    package init(_ socket: FileDescriptor) { self.socket = socket }

    package static func pair() throws(Errno) -> (MessageChannel, MessageChannel) {
        var ends: [Int32] = [0, 0]
        let type = Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue)
        try systemCall { socketpair(AF_UNIX, type, 0, &ends) }
        return (Self(FileDescriptor(owning: ends[0])), Self(FileDescriptor(owning: ends[1])))
    }

    /// Makes sending and receiving throw `wouldBlock` when the other end does nothing for this long.
    package func setTimeout(_ timeout: Duration) throws(Errno) {
        let (seconds, attoseconds) = timeout.components
        var time = timeval(tv_sec: Int(seconds), tv_usec: Int(attoseconds / 1_000_000_000_000))
        let size = socklen_t(MemoryLayout<timeval>.size)
        for option in [SO_RCVTIMEO, SO_SNDTIMEO] {
            try systemCall { setsockopt(socket.raw, SOL_SOCKET, option, &time, size) }
        }
    }

    package func send(
        _ tag: UInt8, _ payload: [UInt8] = [], descriptors: [FileDescriptor] = []
    ) throws(Errno) {
        var header = ByteWriter()
        header.write(tag)
        header.write(payload.count)
        defer { withExtendedLifetime(descriptors) {} }
        try send(header.bytes, passing: descriptors.map(\.raw))
        try send(payload, passing: [])
    }

    /// Throws `EPIPE` when the other end has gone, and `EMSGSIZE` for a payload over `limit`.
    package func receive(limit: Int, acceptsDescriptors: Bool = false) throws(Errno) -> Message {
        var descriptors: [FileDescriptor] = []
        let header = try receive(count: 9) { if acceptsDescriptors { descriptors.append($0) } }
        let count = header.withUnsafeBytes { $0.loadUnaligned(fromByteOffset: 1, as: Int.self) }
        guard (0...limit).contains(count) else { throw Errno(EMSGSIZE) }
        let payload = try receive(count: count) { _ in }
        return Message(tag: header[0], payload: payload, descriptors: descriptors)
    }

    private func send(_ bytes: [UInt8], passing raws: [Int32]) throws(Errno) {
        var done = 0
        while done < bytes.count {
            done += try systemCall {
                bytes[done...].withUnsafeBytes {
                    let count = Int32(done == 0 ? raws.count : 0)
                    return wavecrest_send_descriptors(
                        socket.raw, $0.baseAddress, $0.count, raws, count)
                }
            }
        }
    }

    private func receive(count: Int, take: (FileDescriptor) -> Void) throws(Errno) -> [UInt8] {
        var raws = [Int32](repeating: -1, count: Int(WAVECREST_MAX_PASSED))
        return try [UInt8](unsafeUninitializedCapacity: count) { buffer, filled throws(Errno) in
            while filled < count, let base = buffer.baseAddress {
                var passed: Int32 = 0
                let received = try systemCall {
                    wavecrest_receive_descriptors(
                        socket.raw, base + filled, count - filled, &raws, &passed)
                }
                for raw in raws.prefix(Int(passed)) { take(FileDescriptor(owning: raw)) }
                if received == 0 { throw Errno(EPIPE) }
                filled += received
            }
        }
    }
}
