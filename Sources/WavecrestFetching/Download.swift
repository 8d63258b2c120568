import WavecrestSystem

/// One download of a file, or of a playlist's segments.
final class Download {
    private let session: Session
    private let begin: (Announcement) throws -> Void
    private let sink: Fetcher.Sink
    private var received = 0
    private var isTransportStream = false

    init(
        session: Session, begin: @escaping (Announcement) throws -> Void,
        sink: @escaping Fetcher.Sink
    ) {
        self.session = session
        self.begin = begin
        self.sink = sink
    }

    func run(_ validators: Validators?) throws -> Fetched {
        let home = session.home
        func conditions(for url: AudioURL) -> Session.Headers {
            validators?.conditions(for: url, askedFor: home) ?? [:]
        }
        var file: Reply?
        let opened: Session.Opened
        do {
            opened = try session.open(headers: conditions) { [self] reply, block in
                if file == nil { try announce(reply) }
                file = reply
                try write(block)
            }
        } catch let error as FetchError where error.brokeOff {
            guard let file else { throw error }
            try session.resume(file, at: received, after: error, into: write)
            return .whole(Validators(of: file, askedFor: home))
        }

        switch opened {
        case .file(let reply):
            if reply.isWholeFile { return .whole(Validators(of: reply, askedFor: home)) }
            guard reply.status == 304, conditions(for: reply.url).contains(where: { $1 != nil })
            else { throw reply.failure }
            return .notModified
        case .playlist(let playlist, let reply):
            let reader = try PlaylistReader(playlist, at: reply.url, session: session)
            try begin(Announcement(seconds: reader.duration, isLive: reader.duration == nil))
            try reader.read(into: take)
            // A master playlist may stay the same while the audio that it leads to changes.
            guard case .media = playlist else { return .whole(Validators()) }
            return .whole(Validators(of: reply, askedFor: home))
        }
    }

    private func announce(_ reply: Reply) throws {
        guard reply.isWholeFile else { throw reply.failure }
        try session.requireWithinLimit(reply.size ?? 0)
        try begin(Announcement(bytes: reply.size, isLive: reply.isLive, ranged: reply.ranged))
    }

    private func take(_ event: LiveEvent) throws {
        switch event {
        case .bytes(let block):
            if received == 0 { isTransportStream = block.first == 0x47 }
            try write(block)
        // Other formats show a new start by themselves, or have no clock that could jump.
        case .gap where isTransportStream: try transportStreamJoint.withUnsafeBytes(write)
        case .gap, .replaced: break
        }
    }

    private func write(_ block: UnsafeRawBufferPointer) throws {
        try session.requireWithinLimit(received + block.count)
        try sink(block)
        received += block.count
    }
}
