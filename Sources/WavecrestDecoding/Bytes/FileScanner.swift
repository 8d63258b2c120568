import Glibc
import WavecrestSystem

/// Reads a file through a buffer, the "window", for code that looks at a few bytes in many places.
final class FileScanner {
    private static let windowSize = 1 << 16

    let file: InputFile
    /// Tells the server that a long walk is not stuck.
    let keepAlive: () -> Void
    private var window: [UInt8] = []
    private var windowStart = 0

    init(_ file: InputFile, keepAlive: @escaping () -> Void = {}) {
        self.file = file
        self.keepAlive = keepAlive
    }

    var size: Int { file.size }

    /// Fewer than `count` where the file ends.
    func bytes(at offset: Int, count: Int) -> [UInt8] {
        guard count <= Self.windowSize else { return file.bytes(at: offset, count: count) }
        show(offset, count)
        return Array(window.dropFirst(offset - windowStart).prefix(count))
    }

    /// Four bytes as a big-endian number, or 0 where the file ends.
    func word(at offset: Int) -> Int {
        show(offset, 4)
        return window.number(at: offset - windowStart, width: 4)
    }

    /// Where one of `marks` first occurs within `range` and passes a test.
    func find(_ marks: [String], in range: Range<Int>, where isRight: (Int) -> Bool) -> Int? {
        var first: Int?
        for mark in marks.map([UInt8].init(latin1:)) {
            var from = range.lowerBound
            while let found = find(mark, in: from..<max(from, first ?? range.upperBound)) {
                if isRight(found) { first = found }
                from = found + 1
            }
        }
        return first
    }

    /// Where `needle` first occurs within `range`.
    func find(_ needle: [UInt8], in range: Range<Int>) -> Int? {
        var offset = range.lowerBound
        while offset + needle.count <= min(range.upperBound, size) {
            show(offset, needle.count)
            let part = window.dropFirst(offset - windowStart).prefix(range.upperBound - offset)
            if let index = part.firstIndex(ofMark: needle) { return windowStart + index }
            offset += part.count - needle.count + 1
        }
        return nil
    }

    /// Where these exact bytes lie, if they start within `starts`. It suits long runs that are near.
    func find(_ run: UnsafeBufferPointer<UInt8>, startingIn starts: Range<Int>) -> Int? {
        guard starts.count + run.count <= Self.windowSize, !run.isEmpty else { return nil }
        show(starts.lowerBound, starts.count + run.count)
        return window.withUnsafeBufferPointer { window in
            starts.first { offset in
                let part = UnsafeBufferPointer(rebasing: window.dropFirst(offset - windowStart))
                guard part.count >= run.count, part[0] == run[0], let found = part.baseAddress,
                    let wanted = run.baseAddress
                else { return false }
                return memcmp(found, wanted, run.count) == 0
            }
        }
    }

    /// The first offset from `offset` on whose byte is not zero, or the end of the file.
    func skipZeros(from offset: Int) -> Int {
        var offset = offset
        while offset < size {
            show(offset, 1)
            let part = window.dropFirst(offset - windowStart)
            if let index = part.firstIndex(where: { $0 != 0 }) { return windowStart + index }
            offset += part.count
        }
        return size
    }

    /// Moves the window, if need be, so that it holds these bytes.
    private func show(_ offset: Int, _ count: Int) {
        guard offset < windowStart || min(offset + count, size) > windowStart + window.count
        else { return }
        window = file.bytes(at: offset, count: Self.windowSize)
        windowStart = offset
        keepAlive()
    }
}
