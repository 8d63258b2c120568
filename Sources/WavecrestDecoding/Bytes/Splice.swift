import Glibc

/// The file as a decoder should see it: the good ranges end to end, with header fields mended.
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
        var (low, high) = (0, pieces.count)
        while high - low > 1 {
            let middle = (low + high) / 2
            if pieces[middle].start <= offset { low = middle } else { high = middle }
        }
        return pieces[low]
    }
}

/// A position in a splice, behind the read and seek callbacks of a C decoder.
///
/// Decoders ask for a few bytes at a time, so small reads come from a buffer.
final class SpliceCursor {
    private(set) var position = 0
    private let splice: Splice
    private var origin = 0
    private let file: InputFile
    private let buffer = UnsafeMutableRawBufferPointer.allocate(byteCount: 32768, alignment: 16)
    private var buffered = 0..<0

    init(_ splice: Splice, of file: InputFile) {
        self.splice = splice
        self.file = file
    }

    deinit { buffer.deallocate() }

    var size: Int { splice.size - origin }
    var context: UnsafeMutableRawPointer { Unmanaged.passUnretained(self).toOpaque() }

    static func from(_ context: UnsafeMutableRawPointer?) -> SpliceCursor? {
        context.map { Unmanaged<SpliceCursor>.fromOpaque($0).takeUnretainedValue() }
    }

    /// Before any read, makes the splice seem to start later.
    func hide(first count: Int) { origin = count }

    /// As `lseek`.
    func seek(_ offset: Int, whence: Int32) -> Int {
        let base = whence == SEEK_CUR ? position : whence == SEEK_END ? size : 0
        let (target, overflowed) = base.addingReportingOverflow(offset)
        guard !overflowed, (0...1 << 60).contains(target) else { return -1 }
        position = target
        return target
    }

    /// As `read`.
    func read(into target: UnsafeMutableRawPointer?, count: Int) -> Int {
        guard let target, let source = buffer.baseAddress else { return 0 }
        var done = 0
        while done < count, position < size {
            var length = count - done
            if buffered.contains(position) {
                length = min(length, buffered.upperBound - position)
                memcpy(target + done, source + (position - buffered.lowerBound), length)
            } else if length >= buffer.count / 2 {
                let rest = UnsafeMutableRawBufferPointer(start: target + done, count: length)
                length = splice.read(file, into: rest, at: origin + position)
            } else {
                buffered =
                    position..<position + splice.read(file, into: buffer, at: origin + position)
                continue
            }
            done += length
            position += length
        }
        return done
    }
}
