import Glibc
import WavecrestSystem

/// The sending side of a connection. It holds only what the socket has not taken yet.
struct Outbox {
    /// A file may have to come from the disk, so other connections get a turn between its pieces.
    private static let filePiece = 256 * 1024

    private var pieces: [ArraySlice<UInt8>] = []
    private var file: (descriptor: FileDescriptor, range: Range<Int>)?

    var isEmpty: Bool { pieces.isEmpty && file == nil }

    /// Sends the head and the body with one system call if possible, and keeps what the socket did
    /// not take. A failure is reported by the next `flush`.
    mutating func send(_ head: [UInt8], _ body: [UInt8] = [], on socket: Socket) {
        let sent = isEmpty ? (try? socket.send(head[...], body[...])) ?? 0 : 0
        // Copy the unsent part of the head, since its buffer is shared by all connections. The body
        // may be large, so keep only a slice of it.
        if sent < head.count { pieces.append(head[sent...].map { $0 }[...]) }
        let sentOfBody = max(sent - head.count, 0)
        if sentOfBody < body.count { pieces.append(body[sentOfBody...]) }
    }

    /// Queues a part of a file. Do not send anything else until it has been flushed.
    mutating func enqueue(_ descriptor: FileDescriptor, range: Range<Int>) {
        if !range.isEmpty { file = (descriptor, range) }
    }

    /// Sends some of what is kept, and says whether the socket took any.
    mutating func flush(to socket: Socket) throws(Errno) -> Bool {
        if let piece = pieces.first {
            guard let sent = try socket.send(piece) else { return false }
            pieces[0].removeFirst(sent)
            if sent == piece.count { pieces.removeFirst() }
        } else if let (descriptor, range) = file {
            guard let sent = try socket.send(descriptor, range: range.prefix(Self.filePiece)) else {
                return false
            }
            // The file ended before `Content-Length` was reached. Fail, so that the client does not
            // take the part for the whole.
            guard sent > 0 else { throw Errno(EIO) }
            file = sent < range.count ? (descriptor, range.dropFirst(sent)) : nil
        }
        return true
    }
}
