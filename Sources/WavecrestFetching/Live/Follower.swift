/// Follows one URL, which may turn out to be a stream, a live playlist or a file that grows.
final class Follower {
    /// Beyond `MAX_UPLOAD`, a URL may bring this many bytes a second. That suits any broadcast, and
    /// keeps an endless flood from holding a core.
    private static let mostBytesPerSecond = 4_000_000.0

    private let session: Session
    private let sink: (LiveEvent) throws -> Void
    private let start = ContinuousClock.now
    private var received = 0
    private var lastArrival = ContinuousClock.now
    /// The failures since bytes last came.
    private var failures = 0

    private var playlist: PlaylistReader?
    private var file: GrowingFile?

    init(session: Session, sink: @escaping (LiveEvent) throws -> Void) {
        self.session = session
        self.sink = sink
        session.deadline = nil
    }

    func run() throws {
        while true {
            do {
                if let playlist {
                    try playlist.read(into: pass)
                    // This lets the decoder finish the last segment.
                    return try sink(.gap(seconds: 0))
                }
                if let file { try file.poll(into: pass) } else { try connect() }
            } catch let error as FetchError
                where (error.kind == .failed || error.kind == .timeout) && received > 0
            {
                // A broadcast may be off the air for a while, and then even answer with 404.
                try pauseAfterFailure()
            }
        }
    }

    /// Requests the URL, and finds out what it is. For a stream this returns when it has dropped.
    private func connect() throws {
        var isFirstBlock = true
        let opened = try session.open { [self] reply, block in
            if isFirstBlock {
                guard reply.isWholeFile else { throw reply.failure }
                if received > 0 { try pass(.gap(seconds: (.now - lastArrival) / .seconds(1))) }
                if GrowingFile.isFile(reply) { file = GrowingFile(session: session) }
                try session.requireWithinLimit(reply.isLive ? 0 : reply.size ?? 0)
                isFirstBlock = false
            }
            file?.note(block)
            try pass(.bytes(block))
        }
        switch opened {
        case .playlist(let found, let reply):
            playlist = try PlaylistReader(found, at: reply.url, session: session)
        case .file(let reply):
            guard reply.hasContent else { throw reply.failure }
            // An empty file, whose recording has not begun, is asked for again too.
            if file == nil { try pauseAfterFailure() }
        }
    }

    private func pass(_ event: LiveEvent) throws {
        if case .bytes(let block) = event {
            received += block.count
            lastArrival = .now
            failures = 0
            let allowance = (lastArrival - start) / .seconds(1) * Self.mostBytesPerSecond
            try session.requireWithinLimit(received - Int(allowance))
        }
        try sink(event)
    }

    private func pauseAfterFailure() throws {
        failures += 1
        try session.pause(seconds: min(0.5 * Double(failures), 5))
    }
}
