/// Decodes the streams of a file one after another, each with the decoder that suits it.
final class Chain {
    /// What opening a stream takes.
    struct Opener {
        let file: InputFile
        let launcher: any FFmpegLauncher
        /// A library has failed on this file.
        var prefersFFmpeg = false
        /// The most channels, once they are known to change. Else zero.
        var channelCount = 0

        func open(_ stream: Stream) throws -> any Decoder {
            if case .unneeded = stream.engine { throw DecodeError.noFrames }
            return try openInProcess(stream)
                ?? FFmpegDecoder(stream, channelCount: channelCount, launcher: launcher)
        }

        func openInProcess(_ stream: Stream) -> (any Decoder)? {
            switch stream.engine {
            case .sndfile(let source): prefersFFmpeg ? nil : SndfileDecoder(source, of: file)
            case .mpg123(let index): MPEGDecoder(index, of: file)
            case .opus(let index): prefersFFmpeg ? nil : OggOpusDecoder(index, of: file)
            case .ffmpeg, .unneeded: nil
            }
        }
    }

    private(set) var decoder: any Decoder
    private var rest: ArraySlice<Stream>
    private let opener: Opener
    private var earlierFaults: Faults
    private var hasEnded = false

    var faults: Faults { earlierFaults.union(decoder.faults) }

    init(_ streams: [Stream], opener: Opener) throws {
        (rest, self.opener) = (streams[...], opener)
        earlierFaults = streams.reduce([]) { $0.union($1.faults) }
        decoder = try Self.openNext(&rest, opener, faults: &earlierFaults)
    }

    /// The next block, in the format of `decoder`.
    func read() throws -> Decoded? {
        while !hasEnded {
            do {
                if let block = try decoder.read() { return block }
                hasEnded = rest.isEmpty
            } catch let error as DecodeError where error.isLocal {
                // What came before is kept. If nothing did, the fault makes this an error.
                earlierFaults.insert(.decodeErrors)
                hasEnded = rest.isEmpty
            }
            guard !hasEnded else { break }
            earlierFaults = faults
            do {
                decoder = try Self.openNext(&rest, opener, faults: &earlierFaults)
            } catch let error as DecodeError where error.isLocal {
                hasEnded = true
            }
        }
        return nil
    }

    /// Passes over streams that cannot be opened. If none can, throws the last one's error.
    private static func openNext(
        _ rest: inout ArraySlice<Stream>, _ opener: Opener, faults: inout Faults
    ) throws -> any Decoder {
        var failure = DecodeError.noFrames
        while let stream = rest.popFirst() {
            do {
                return try opener.open(stream)
            } catch let error as DecodeError where error.isLocal {
                if error != .noFrames { faults.insert(rest.isEmpty ? .truncated : .decodeErrors) }
                failure = error
            }
        }
        throw failure
    }
}

extension DecodeError {
    /// Whether it is about one stream, and leaves the others worth decoding.
    fileprivate var isLocal: Bool { kind == .undecodable || kind == .noAudio }
}
