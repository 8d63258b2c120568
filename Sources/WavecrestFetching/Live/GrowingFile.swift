/// A file that is still being written, of which only the new bytes are fetched.
///
/// Each request also asks for the last bytes that are known. If those differ or are gone, the file
/// has been replaced.
final class GrowingFile {
    private struct Replaced: Error {}

    private static let overlap = 1024

    private let session: Session
    private var size = 0
    private var tail: [UInt8] = []
    /// An origin with no ranges sends the whole file each time, so it is asked less often.
    private var hasRanges = true
    private var entityTag: String?

    init(session: Session) { self.session = session }

    static func isFile(_ reply: Reply) -> Bool {
        !reply.isLive && (reply.size != nil || reply.headers["etag"] != nil)
    }

    /// Takes in the file's next bytes.
    func note(_ block: UnsafeRawBufferPointer) {
        size += block.count
        tail = Array((tail + block.suffix(Self.overlap)).suffix(Self.overlap))
    }

    /// Waits a moment, and passes on what has been added.
    func poll(into sink: @escaping (LiveEvent) throws -> Void) throws {
        if size > 0 { try session.pause(seconds: hasRanges ? 0.4 : 2) }
        let known = size - tail.count..<size
        let expected = tail
        var position: Int?
        do {
            let headers: Session.Headers = [
                "Range": "bytes=\(known.lowerBound)-", "Cache-Control": "no-cache",
                "If-None-Match": entityTag,
            ]
            func rangeHeaders(_: AudioURL) -> Session.Headers { headers }
            let reply = try session.get(session.home, headers: rangeHeaders) {
                [self] reply, block in
                guard let start = position ?? reply.offset,
                    position != nil || start <= known.lowerBound
                else { throw reply.failure }
                position = start + block.count
                for offset in (start..<start + block.count).clamped(to: known)
                where block[offset - start] != expected[offset - known.lowerBound] {
                    throw Replaced()
                }
                let added = UnsafeRawBufferPointer(rebasing: block.dropFirst(max(size - start, 0)))
                note(added)
                if !added.isEmpty { try sink(.bytes(added)) }
            }
            if reply.status == 304 { return }
            guard position ?? 0 >= known.upperBound else { throw Replaced() }
            hasRanges = reply.status == 206
            entityTag = reply.headers["etag"]
            if size == 0 { try session.pause(seconds: 0.4) }
        } catch is Replaced {
            size = 0
            tail = []
            entityTag = nil
            try sink(.replaced)
        }
    }
}
