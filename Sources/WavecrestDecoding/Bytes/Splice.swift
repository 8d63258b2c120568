/// The bytes that a decoder is shown: some ranges of the file end to end, with a few bytes replaced.
///
/// For example, an MP3 without its tags, or a WAV with the true size in its header.
struct Splice: Sendable {
    private var pieces: [(start: Int, source: Range<Int>)] = []
    private var patches: [(offset: Int, bytes: [UInt8])] = []
    private(set) var size = 0

    init(_ source: Range<Int> = 0..<0) { append(source) }

    mutating func append(_ source: Range<Int>) {
        if let last = pieces.last?.source, last.upperBound == source.lowerBound {
            pieces[pieces.count - 1].source = last.lowerBound..<source.upperBound
        } else {
            pieces.append((size, source))
        }
        size += source.count
    }

    /// Shows `bytes` at `offset` of the splice, in place of what the file has there.
    mutating func patch(_ bytes: [UInt8], at offset: Int) { patches.append((offset, bytes)) }

    /// Gives how many bytes were read, which is short only at the end.
    func read(_ file: InputFile, into buffer: UnsafeMutableRawBufferPointer, at offset: Int) -> Int
    {
        let count = max(0, min(buffer.count, size - offset))
        var done = 0
        while done < count {
            let piece = piece(at: offset + done)
            let from = piece.source.lowerBound + offset + done - piece.start
            let length = min(count - done, piece.source.upperBound - from)
            file.read(into: .init(rebasing: buffer[done..<done + length]), at: from)
            done += length
        }
        for patch in patches where patch.offset + patch.bytes.count > offset {
            for (index, byte) in zip((patch.offset - offset)..., patch.bytes)
            where index >= 0 && index < count {
                buffer[index] = byte
            }
        }
        return count
    }

    private func piece(at offset: Int) -> (start: Int, source: Range<Int>) {
        var low = 0
        var high = pieces.count
        while high - low > 1 {
            let middle = (low + high) / 2
            if pieces[middle].start <= offset { low = middle } else { high = middle }
        }
        return pieces[low]
    }
}
