import Glibc

/// Writes the heads of replies into one buffer that is used again and again.
struct HeadWriter {
    /// How the end of a body is marked (RFC 9112 §6.3).
    enum Framing: Equatable {
        case length(Int)
        case chunks
        /// No marker is sent: either the status allows no body, or closing the connection ends it.
        case implied
    }

    /// The fields that the server writes itself. A responder's own values for them are dropped,
    /// since they could contradict the framing.
    private static let ours: Headers = [
        "Content-Length": "", "Transfer-Encoding": "", "Connection": "", "Date": "",
    ]

    private(set) var bytes: [UInt8] = []
    private var dateLine = ""
    private var dateSecond = -1

    mutating func write(_ response: Response, framing: Framing, connection: String?) {
        bytes.removeAll(keepingCapacity: true)
        if response.status == 200 {
            append("HTTP/1.1 200 OK\r\n")
        } else {
            append("HTTP/1.1 \(response.status) \(reasonPhrase(for: response.status))\r\n")
        }
        // RFC 9110 §6.6.1
        if case let second = time(nil), second != dateSecond {
            dateSecond = second
            dateLine = "Date: \(httpDate(unixTime: second))\r\n"
        }
        append(dateLine)
        bytes += response.headers.removing(namesOf: Self.ours).lines
        if let connection { append("Connection: \(connection)\r\n") }
        switch framing {
        case .length(let count):
            append("Content-Length: ")
            append(String(count))
            append("\r\n\r\n")
        case .chunks: append("Transfer-Encoding: chunked\r\n\r\n")
        case .implied: append("\r\n")
        }
    }

    private mutating func append(_ text: String) { text.withBytes { bytes += $0 } }
}

/// A time as `Sun, 06 Nov 1994 08:49:37 GMT` (RFC 9110 §5.6.7), whatever the locale.
package func httpDate(unixTime: Int) -> String {
    let endOfYear9999 = 253_402_300_799
    var seconds = min(max(unixTime, 0), endOfYear9999)
    var date = tm()
    gmtime_r(&seconds, &date)
    func padded(_ number: Int32) -> String { number < 10 ? "0\(number)" : "\(number)" }
    let day = "SunMonTueWedThuFriSat".dropFirst(3 * Int(date.tm_wday)).prefix(3)
    let month = "JanFebMarAprMayJunJulAugSepOctNovDec".dropFirst(3 * Int(date.tm_mon)).prefix(3)
    let clock = [date.tm_hour, date.tm_min, date.tm_sec].map(padded).joined(separator: ":")
    return "\(day), \(padded(date.tm_mday)) \(month) \(date.tm_year + 1900) \(clock) GMT"
}
