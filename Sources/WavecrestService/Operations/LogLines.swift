import Glibc
import WavecrestSystem
import WavecrestText

/// Lines of the log as bytes, in either format.
///
/// The access log has a line for every cached reply, which takes about 10 µs to serve. So its lines
/// are put together from prepared pieces, without allocating.
struct LogLines {
    struct Access {
        let id: String
        let method: String
        /// The query is left out of the line, since it may hold signatures and the secrets of URLs.
        let target: String
        let status: Int
        let bytes: Int
        let seconds: Double
        let peer: SocketAddress?
    }

    /// The bytes of a path or a method that are logged.
    private static let longestText = 256

    var bytes: [UInt8] = []
    private let isJSON: Bool
    /// The start of a line in the current second, up to its milliseconds.
    private var clock = (second: -1, text: [UInt8]())
    private var lastPeer: (address: SocketAddress?, text: [UInt8]) = (nil, JSON.string("").bytes)

    init(_ format: Log.Format) { isJSON = format == .json }

    mutating func append(_ level: Log.Level, _ message: String, _ fields: [JSON.Member]) {
        let milliseconds = tick()
        bytes += clock.text + String(1000 + milliseconds).utf8.dropFirst()
        bytes +=
            (isJSON
            ? #"Z","level":"\#(level)","message":\#(JSON.string(message).text)"#
            : "Z \(level) \(message)").utf8
        for field in fields {
            bytes += (isJSON ? ",\"\(field.name)\":" : " \(field.name)=").utf8
            field.value.append(to: &bytes)
        }
        bytes += (isJSON ? "}\n" : "\n").utf8
    }

    mutating func append(_ access: Access) {
        let milliseconds = tick()
        var peer = access.peer
        peer?.port = 0
        if peer != lastPeer.address { lastPeer = (peer, JSON.string(peer?.host ?? "").bytes) }
        let (isJSON, time, host) = (isJSON, clock.text, lastPeer.text)
        // An escaped byte takes up to six.
        let room = 320 + 3 * 6 * Self.longestText
        bytes.append(addingCapacity: room) { line in
            line.put(time)
            line.put(milliseconds, digits: 3)
            line.put(
                isJSON
                    ? #"Z","level":"info","message":"request","requestId":"#
                    : "Z info request requestId=")
            line.put(quoting: access.id, limit: Self.longestText)
            line.put(isJSON ? #","method":"# : " method=")
            line.put(quoting: access.method, limit: Self.longestText)
            line.put(isJSON ? #","path":"# : " path=")
            line.put(quoting: access.target, limit: Self.longestText)
            line.put(isJSON ? #","status":"# : " status=")
            line.put(access.status)
            line.put(isJSON ? #","bytes":"# : " bytes=")
            line.put(access.bytes)
            line.put(isJSON ? #","milliseconds":"# : " milliseconds=")
            let hundredths = Int(access.seconds * 1e5 + 0.5)
            line.put(hundredths / 100)
            line.append(UInt8(ascii: "."))
            line.put(hundredths % 100, digits: 2)
            line.put(isJSON ? #","peer":"# : " peer=")
            line.put(host)
            line.put(isJSON ? "}\n" as StaticString : "\n")
        }
    }

    /// Brings `clock` up to date, and returns the milliseconds.
    private mutating func tick() -> Int {
        var now = timespec()
        clock_gettime(CLOCK_REALTIME, &now)
        if now.tv_sec != clock.second {
            var parts = tm()
            var date = [UInt8](repeating: 0, count: 32)
            gmtime_r(&now.tv_sec, &parts)
            let length = strftime(&date, date.count, "%Y-%m-%dT%H:%M:%S.", &parts)
            clock = (now.tv_sec, Array((isJSON ? #"{"time":""# : "").utf8) + date[..<length])
        }
        return now.tv_nsec / 1_000_000
    }
}

extension OutputSpan<UInt8> {
    fileprivate mutating func put(_ bytes: UnsafeBufferPointer<UInt8>) {
        withUnsafeMutableBufferPointer { buffer, count in
            count = buffer[count...].initialize(fromContentsOf: bytes)
        }
    }

    fileprivate mutating func put(_ bytes: [UInt8]) { bytes.withUnsafeBufferPointer { put($0) } }

    fileprivate mutating func put(_ text: StaticString) {
        put(UnsafeBufferPointer(start: text.utf8Start, count: text.utf8CodeUnitCount))
    }

    /// A number that is not negative, with at least this many digits.
    fileprivate mutating func put(_ number: Int, digits: Int = 1) {
        if number >= 10 || digits > 1 { put(number / 10, digits: digits - 1) }
        append(UInt8(ascii: "0") + UInt8(number % 10))
    }

    /// The text up to any `?`, as a JSON string.
    fileprivate mutating func put(quoting text: String, limit: Int) {
        var text = text
        text.withUTF8 { whole in
            let end = Swift.min(whole.firstIndex(ofByte: UInt8(ascii: "?")) ?? whole.count, limit)
            let shown = UnsafeBufferPointer(start: whole.baseAddress, count: end)
            // With no branch and no early exit, the compiler checks many bytes at once.
            var needsEscape: UInt8 = 0
            for byte in shown {
                needsEscape |= byte &- 0x20 > 0x5E ? 1 : 0
                needsEscape |= byte == UInt8(ascii: "\"") ? 1 : 0
                needsEscape |= byte == UInt8(ascii: "\\") ? 1 : 0
            }
            guard needsEscape == 0 else {
                return put(JSON.string(String(decoding: shown, as: UTF8.self)).bytes)
            }
            append(UInt8(ascii: "\""))
            put(shown)
            append(UInt8(ascii: "\""))
        }
    }
}
