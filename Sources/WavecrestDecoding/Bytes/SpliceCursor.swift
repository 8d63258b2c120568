import Glibc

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

    /// Makes the splice seem to start `count` bytes later. Call it before any read.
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
