/// Reading parts of files, and going on where a transfer broke off.
extension Session {
    typealias Sink = (UnsafeRawBufferPointer) throws -> Void

    /// Stops a transfer that has given all that was wanted.
    private struct Enough: Error {}

    /// How often a transfer may break off, and how often in a row with nothing gained.
    private static let mostBreaks = 100
    private static let mostFruitlessBreaks = 3

    /// Reads a whole file, and resumes it if it breaks off.
    func read(_ url: AudioURL, into sink: @escaping Sink) throws {
        var file: Reply?
        var count = 0
        do {
            let reply = try get(url) { reply, block in
                guard reply.isWholeFile else { throw reply.failure }
                file = reply
                try sink(block)
                count += block.count
            }
            guard reply.isWholeFile else { throw reply.failure }
        } catch let error as FetchError where error.brokeOff {
            guard let file else { throw error }
            try resume(file, at: count, after: error, into: sink)
        }
    }

    /// Reads the rest of a file whose transfer broke off with `failure`. Throws that failure if the
    /// origin has no ranges, or the file has changed.
    func resume(
        _ reply: Reply, at offset: Int, after failure: FetchError, into sink: @escaping Sink
    )
        throws
    {
        guard let file = reply.ranged, let size = reply.size else { throw failure }
        var offset = offset
        var fruitless = 0
        for _ in 0..<Self.mostBreaks where fruitless < Self.mostFruitlessBreaks && offset < size {
            if fruitless > 0 { try pause(seconds: 0.5 * Double(fruitless)) }
            fruitless += 1
            do {
                try read(offset..<size, of: file) { block in
                    try sink(block)
                    offset += block.count
                    fruitless = 0
                }
            } catch let error as FetchError where error.kind == .failed || error.kind == .timeout {
                guard error.isTemporary else { throw failure }
            }
        }
        guard offset == size else { throw failure }
    }

    /// Reads a range of one version of a file.
    func read(_ range: Range<Int>, of file: RangedFile, into sink: @escaping Sink) throws {
        try read(range, of: file.url, ifVersion: file.version, into: sink)
    }

    /// Reads a range of a file. With no `version`, the origin may send the whole file instead.
    func read(
        _ range: Range<Int>, of url: AudioURL, ifVersion version: String? = nil,
        into sink: @escaping Sink
    ) throws {
        let headers: Headers = [
            "Range": "bytes=\(range.lowerBound)-\(range.upperBound - 1)", "If-Range": version,
        ]
        func rangeHeaders(_: AudioURL) -> Headers { headers }
        var position: Int?
        do {
            let reply = try get(url, headers: rangeHeaders) { reply, block in
                // Not every origin heeds `If-Range`, so its answer is checked too.
                let isSame =
                    version == nil
                    || reply.status == 206
                        && reply.headers["etag"] ?? reply.headers["last-modified"] ?? version
                            == version
                guard isSame, let start = position ?? reply.offset,
                    position != nil || start <= range.lowerBound
                else { throw reply.failure }
                let span = start..<start + block.count
                position = span.upperBound
                let wanted = span.clamped(to: range)
                if span.overlaps(range) {
                    try sink(
                        .init(
                            rebasing: block[wanted.lowerBound - start..<wanted.upperBound - start]))
                }
                if span.upperBound > range.upperBound { throw Enough() }
            }
            guard reply.hasContent else { throw reply.failure }
            guard position == range.upperBound else { throw FetchError(.endedEarly, from: url) }
        } catch is Enough {}
    }
}
