/// Decodes the streams of a file one after another. One that is damaged does not stop the others.
final class StreamSequence {
    /// The decoder of the current stream.
    private(set) var decoder: any StreamDecoder
    /// The tags of the first stream, and the encoding of all that have been opened.
    private(set) var metadata: Metadata
    private var rest: ArraySlice<Stream>
    private let factory: DecoderFactory
    private var earlierFaults: Faults
    private var hasEnded = false

    var faults: Faults { earlierFaults.union(decoder.faults) }

    init(_ streams: [Stream], factory: DecoderFactory) throws {
        self.factory = factory
        rest = streams[...]
        earlierFaults = streams.reduce([]) { $0.union($1.faults) }
        decoder = try Self.openNext(&rest, factory, faults: &earlierFaults)
        metadata = decoder.details.metadata
    }

    /// The next block, in the format of `decoder`.
    func read() throws -> Decoded? {
        while !hasEnded {
            do {
                if let block = try decoder.read() { return block }
            } catch let error as DecodeError where error.concernsOneStream {
                // The samples before the error are kept.
                earlierFaults.insert(.decodeErrors)
            }
            hasEnded = rest.isEmpty
            guard !hasEnded else { break }
            earlierFaults = faults
            do {
                decoder = try Self.openNext(&rest, factory, faults: &earlierFaults)
                metadata.joinEncoding(of: decoder.details.metadata)
            } catch let error as DecodeError where error.concernsOneStream {
                hasEnded = true
            }
        }
        return nil
    }

    /// Passes over streams that cannot be opened. If none can, throws the last one's error.
    private static func openNext(
        _ rest: inout ArraySlice<Stream>, _ factory: DecoderFactory, faults: inout Faults
    ) throws -> any StreamDecoder {
        var failure = DecodeError.noFrames
        while let stream = rest.popFirst() {
            do {
                return try factory.open(stream)
            } catch let error as DecodeError where error.concernsOneStream {
                if error != .noFrames { faults.insert(rest.isEmpty ? .truncated : .decodeErrors) }
                failure = error
            }
        }
        throw failure
    }
}

extension DecodeError {
    /// Whether the file's other streams are still worth decoding after this error.
    fileprivate var concernsOneStream: Bool { kind == .undecodable || kind == .noAudio }
}
