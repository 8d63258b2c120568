private import WavecrestCZlib

/// The gzip content coding (RFC 9110 §8.4.1.3).
package enum Gzip {
    /// The CRC-32 that ends a gzip stream.
    package static func checksum(of bytes: ArraySlice<UInt8>) -> UInt32 {
        bytes.withUnsafeBufferPointer { UInt32(crc32_z(0, $0.baseAddress, $0.count)) }
    }

    /// The same bytes always give the same result, since the header carries no time.
    package static func compress(_ bytes: [UInt8]) -> [UInt8] {
        let level: Int32 = 4
        let windowWithGzipHeader: Int32 = 15 + 16
        let memoryLevel: Int32 = 8
        // zlib stores a pointer to the stream, so the stream must not move.
        return withUnsafeTemporaryAllocation(of: z_stream.self, capacity: 1) { streams in
            streams.initialize(repeating: z_stream())
            let status = deflateInit2_(
                streams.baseAddress, level, Z_DEFLATED, windowWithGzipHeader, memoryLevel,
                Z_DEFAULT_STRATEGY, ZLIB_VERSION, Int32(MemoryLayout<z_stream>.size))
            precondition(status == Z_OK, "out of memory")
            defer { deflateEnd(streams.baseAddress) }
            return bytes.withUnsafeBufferPointer { deflateAll($0, with: &streams[0]) }
        }
    }

    private static func deflateAll(
        _ input: Bytes, with stream: UnsafeMutablePointer<z_stream>
    ) -> [UInt8] {
        var output: [UInt8] = []
        withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 64 * 1024) { block in
            stream.pointee.next_in = UnsafeMutablePointer(mutating: input.baseAddress)
            var status = Z_OK
            while status == Z_OK {
                let remaining = input.count - Int(stream.pointee.total_in)
                stream.pointee.avail_in = UInt32(clamping: remaining)
                stream.pointee.next_out = block.baseAddress
                stream.pointee.avail_out = UInt32(block.count)
                status = deflate(stream, remaining <= UInt32.max ? Z_FINISH : Z_NO_FLUSH)
                output += block.dropLast(Int(stream.pointee.avail_out))
            }
        }
        // Return an array with no spare capacity, since the reply cache counts only its length.
        return output.withUnsafeBufferPointer(Array.init)
    }
}
