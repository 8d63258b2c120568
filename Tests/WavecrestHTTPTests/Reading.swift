import WavecrestSystem

@testable import WavecrestHTTP

/// All that the parsers make of a connection's bytes. The fuzzer shares this file.
struct Reading: Equatable {
    var requests: [Request] = []
    var bodies: [[UInt8]] = []
    var error: HTTPError?

    static let limits = {
        var limits = ServerLimits()
        limits.maxRequestLine = 100
        limits.maxHeaderBytes = 200
        limits.maxHeaderCount = 5
        limits.maxBody = 50
        return limits
    }()

    init(_ text: String) { self.init(pieces: [Array(text.utf8)[...]]) }

    init(pieces: [ArraySlice<UInt8>]) {
        let peer = SocketAddress("127.0.0.1")!
        var parser = HeadParser(peer: peer)
        var decoder: BodyDecoder?
        var pending: [UInt8] = []
        func step(_ input: Bytes) throws(HTTPError) -> Int {
            if decoder?.isComplete == false {
                return try decoder?.decode(input, into: &bodies[bodies.count - 1]) ?? 0
            }
            let taken = try parser.parse(input, limits: Self.limits)
            guard parser.isComplete, var request = parser.request else { return taken }
            try request.settleFraming(maxBody: Self.limits.maxBody)
            requests.append(request)
            bodies.append([])
            parser = HeadParser(peer: peer)
            decoder = .init(for: request, limits: Self.limits)
            return taken
        }
        do throws(HTTPError) {
            for piece in pieces {
                pending += piece
                while case let taken = try pending.withUnsafeBufferPointer(step), taken > 0 {
                    pending.removeFirst(taken)
                }
            }
        } catch {
            self.error = error
        }
    }
}
