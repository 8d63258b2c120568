private import WavecrestCZlib
import WavecrestCurl

/// Takes from a body what is not the file: its compression, and a broadcast's metadata.
struct BodyFilters {
    typealias Sink = (UnsafeRawBufferPointer) throws -> Void

    private let gzip: Gunzip?
    private var metadata: MetadataStripper?

    init(unzips: Bool, metadataInterval: Int?) {
        gzip = unzips ? Gunzip() : nil
        metadata = metadataInterval.map(MetadataStripper.init)
    }

    mutating func pass(_ block: UnsafeRawBufferPointer, to sink: Sink) throws {
        if let gzip { return try gzip.pass(block, to: sink) }
        if try metadata?.pass(block, to: sink) == nil { try sink(block) }
    }

    func finish() throws(TransferFailure) {
        if gzip?.hasEnded == false { throw .endedEarly }
    }
}

/// Removes the song titles that Icecast and SHOUTcast put into a stream. After each `interval` bytes
/// of sound comes one byte, and then 16 times that many bytes of text.
struct MetadataStripper {
    private let interval: Int
    private var soundLeft: Int
    private var textLeft = 0

    init(interval: Int) {
        self.interval = interval
        soundLeft = interval
    }

    mutating func pass(_ block: UnsafeRawBufferPointer, to sink: BodyFilters.Sink) throws {
        var rest = block[...]
        while let first = rest.first {
            if textLeft > 0 {
                let count = min(textLeft, rest.count)
                textLeft -= count
                rest = rest.dropFirst(count)
            } else if soundLeft == 0 {
                textLeft = 16 * Int(first)
                soundLeft = interval
                rest = rest.dropFirst()
            } else {
                let sound = rest.prefix(soundLeft)
                soundLeft -= sound.count
                rest = rest.dropFirst(sound.count)
                try sink(.init(rebasing: sound))
            }
        }
    }
}

/// Unpacks gzip. libcurl can too, but only if told to before the request, and it then fails on a
/// `Content-Encoding` that it does not know.
private final class Gunzip {
    private(set) var hasEnded = false
    /// zlib stores a pointer to the stream, so the stream must not move.
    private let stream = UnsafeMutablePointer<z_stream>.allocate(capacity: 1)
    private let output = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: 1 << 16)

    init() {
        let windowWithGzipHeader: Int32 = 15 + 32
        stream.initialize(to: z_stream())
        inflateInit2_(
            stream, windowWithGzipHeader, ZLIB_VERSION, Int32(MemoryLayout<z_stream>.size))
    }

    deinit {
        inflateEnd(stream)
        stream.deallocate()
        output.deallocate()
    }

    func pass(_ block: UnsafeRawBufferPointer, to sink: BodyFilters.Sink) throws {
        stream.pointee.next_in = .init(
            mutating: block.assumingMemoryBound(to: UInt8.self).baseAddress)
        stream.pointee.avail_in = UInt32(block.count)
        repeat {
            // Several gzip files in a row are one (RFC 1952 §2.2).
            if hasEnded { inflateReset(stream) }
            stream.pointee.next_out = output.baseAddress
            stream.pointee.avail_out = UInt32(output.count)
            let status = inflate(stream, Z_NO_FLUSH)
            guard [Z_OK, Z_STREAM_END, Z_BUF_ERROR].contains(status) else {
                throw TransferFailure.unknownEncoding
            }
            hasEnded = status == Z_STREAM_END
            let count = output.count - Int(stream.pointee.avail_out)
            if count > 0 { try sink(.init(start: output.baseAddress, count: count)) }
        } while stream.pointee.avail_in > 0 || stream.pointee.avail_out == 0 && !hasEnded
    }
}
