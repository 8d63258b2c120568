import WavecrestSystem

/// Takes a body out of its framing: a length, or chunks (RFC 9112 §7.1).
struct BodyDecoder {
    private enum State: Equatable {
        case data(remaining: Int)
        case chunkSize
        case chunkEnd
        case trailers(room: Int)
        case complete
    }

    private static let maxSizeLine = 1024

    private let isChunked: Bool
    private let limits: ServerLimits
    private var state: State
    private var announced = 0

    init(for request: Request, limits: ServerLimits) {
        self.limits = limits
        isChunked = request.contentLength == nil
        state =
            request.hasBody
            ? request.contentLength.map { .data(remaining: $0) } ?? .chunkSize : .complete
    }

    var isComplete: Bool { state == .complete }

    /// Appends the content in `input` to `output`, and gives the number of bytes taken.
    mutating func decode(_ input: Bytes, into output: inout [UInt8]) throws(HTTPError) -> Int {
        var taken = 0
        while taken < input.count {
            let count = try step(input.part(taken...), into: &output)
            guard count > 0 else { break }
            taken += count
        }
        return taken
    }

    private mutating func step(_ input: Bytes, into output: inout [UInt8]) throws(HTTPError) -> Int
    {
        switch state {
        case .data(let remaining):
            let count = min(remaining, input.count)
            output += input.part(..<count)
            state =
                count < remaining
                ? .data(remaining: remaining - count) : isChunked ? .chunkEnd : .complete
            return count
        case .chunkSize:
            guard let line = try input.firstLine(limit: Self.maxSizeLine, else: .badChunk) else {
                return 0
            }
            let size = try chunkSize(line)
            announced += size
            state = size > 0 ? .data(remaining: size) : .trailers(room: limits.maxHeaderBytes)
            return line.count + 2
        case .chunkEnd:
            guard try input.firstLine(limit: 2, else: .badChunk) != nil else { return 0 }
            state = .chunkSize
            return 2
        case .trailers(let room):
            guard let line = try input.firstLine(limit: room, else: .largeHeaders(limits)) else {
                return 0
            }
            // §7.1.2: trailers are checked, and then dropped.
            if !line.isEmpty { _ = try Headers.Field(line: line) }
            state = line.isEmpty ? .complete : .trailers(room: room - line.count - 2)
            return line.count + 2
        case .complete:
            return 0
        }
    }

    private func chunkSize(_ line: Bytes) throws(HTTPError) -> Int {
        let digits = Bytes(rebasing: line.prefix { $0.hexValue != nil })
        let rest = line.part(digits.count...)
        // §7.1.1: extensions are passed over.
        guard !digits.isEmpty, rest.isEmpty || rest.trimmed.first == UInt8(ascii: ";"),
            rest.allSatisfy(\.isFieldText)
        else { throw .badChunk }
        guard let size = Int(digits.text, radix: 16), size <= limits.maxBody - announced else {
            throw .bodyTooLarge(limit: limits.maxBody)
        }
        return size
    }
}

extension HTTPError {
    fileprivate static let badChunk = malformed(
        "A chunk is invalid. Send its size in hex, CRLF, that many bytes, and CRLF.")
}
