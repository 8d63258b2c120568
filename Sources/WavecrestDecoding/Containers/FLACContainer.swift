/// Holds a FLAC stream's header against its frames (RFC 9639).
enum FLACContainer {
    static func survey(_ rest: Range<Int>, of scanner: FileScanner, isVerified: Bool) -> Stream {
        let start = rest.lowerBound
        let head = scanner.bytes(at: start, count: 42)
        var audioStart = start + 4
        var isLastBlock = false
        while !isLastBlock, audioStart < rest.upperBound {
            let block = scanner.word(at: audioStart)
            isLastBlock = block >> 31 == 1
            audioStart = min(audioStart + 4 + block & 0xFF_FFFF, rest.upperBound)
        }
        let end = isVerified ? rest.upperBound : nextStream(from: audioStart, in: scanner)
        var stream = Stream(format: .flac, bytes: start..<max(end, audioStart))

        let blockSize = head.number(at: 10, width: 2)
        func frames(at offset: Int, count: Int) -> [FLACFrame] {
            let bytes = scanner.bytes(at: offset, count: min(count, end - offset))
            return FLACFrame.all(in: bytes, blockSize: blockSize)
        }
        guard let first = FLACFrame(scanner.bytes(at: audioStart, count: 16), blockSize: blockSize)
        else { return stream }
        // A tag with a picture, or very large frames, can put the last one far from the end.
        let tail = [1 << 16, 1 << 22].lazy
            .map { frames(at: max(audioStart, end - $0), count: $0) }.first { !$0.isEmpty }
        guard let last = tail?.last ?? (end - audioStart < 1 << 22 ? first : nil),
            last.samples.upperBound > first.samples.lowerBound
        else { return stream }

        // libsndfile does not notice a new sample rate.
        let probes = (1..<8).flatMap {
            frames(at: audioStart + (end - audioStart) / 8 * $0, count: 1 << 15)
        }
        guard (probes + [last]).allSatisfy({ $0.format == first.format }) else { return stream }

        // The count of samples is the low 36 bits of five bytes.
        let field = head.number(at: 21, width: 5)
        let declared = field & 0xF_FFFF_FFFF
        let origin = first.samples.lowerBound
        let found = min(last.samples.upperBound - origin, 0xF_FFFF_FFFF)
        if origin == 0, declared > found { stream.faults.insert(.truncated) }
        var source = SndfileSource(splice: Splice(stream.bytes))
        source.splice.patch([UInt8](number: field - declared + found, width: 5), at: 21)
        source.lastBlockStart = last.samples.lowerBound - origin
        source.allowsSeeking = origin == 0
        stream.engine = .sndfile(source)
        return stream
    }

    private static func nextStream(from start: Int, in scanner: FileScanner) -> Int {
        var offset = start
        while let found = scanner.find("fLaC", in: offset..<scanner.size) {
            // Every stream begins with a block of type 0 and 34 bytes.
            if scanner.word(at: found + 4) & 0x7FFF_FFFF == 34 { return found }
            offset = found + 1
        }
        return scanner.size
    }
}

/// The header of one frame (RFC 9639, 9.1).
private struct FLACFrame {
    let samples: Range<Int>
    /// The codes for rate and depth, and the channel count.
    let format: [Int]

    /// The frames in `bytes` that directly follow another one, which chance does not imitate.
    static func all(in bytes: [UInt8], blockSize: Int) -> [FLACFrame] {
        var frames: [FLACFrame] = []
        var ends: Set<Int> = []
        var from = 0
        while let offset = bytes.find("\u{FF}", from: from) {
            from = offset + 1
            guard bytes.number(at: from) & 0xFE == 0xF8,
                let frame = FLACFrame(Array(bytes[offset...].prefix(16)), blockSize: blockSize)
            else { continue }
            if ends.contains(frame.samples.lowerBound) { frames.append(frame) }
            ends.insert(frame.samples.upperBound)
        }
        return frames
    }

    init?(_ bytes: [UInt8], blockSize: Int) {
        guard bytes.count >= 6, bytes.number(at: 0, width: 2) & 0xFFFE == 0xFFF8 else { return nil }
        let (sizeCode, rateCode) = (Int(bytes[2] >> 4), Int(bytes[2] & 15))
        let channelCode = Int(bytes[3] >> 4)
        // The frame's or first sample's number is coded as UTF-8 would code it.
        let ones = (~bytes[4]).leadingZeroBitCount
        guard sizeCode != 0, rateCode != 15, channelCode <= 10, ones != 1, ones != 8 else {
            return nil
        }
        var offset = 4 + max(1, ones)
        let number = (5..<offset).reduce(Int(bytes[4] & 0x7F >> ones)) {
            $0 << 6 | bytes.number(at: $1) & 0x3F
        }
        let sizeWidth = sizeCode == 6 ? 1 : sizeCode == 7 ? 2 : 0
        let count =
            switch sizeCode {
            case 1: 192
            case 2...5: 144 << sizeCode
            case 6, 7: bytes.number(at: offset, width: sizeWidth) + 1
            default: 1 << sizeCode
            }
        offset += sizeWidth
        let rateWidth = rateCode == 12 ? 1 : rateCode > 12 ? 2 : 0
        let rate = bytes.number(at: offset, width: rateWidth)
        offset += rateWidth
        guard offset < bytes.count, Self.checksum(bytes[...offset]) == 0 else { return nil }

        let start = bytes[1] & 1 == 1 ? number : number * blockSize
        samples = start..<start + count
        format = [rateCode, rate, Int(bytes[3] & 14), channelCode < 8 ? channelCode + 1 : 2]
    }

    /// CRC-8 with the polynomial x^8 + x^2 + x + 1.
    private static func checksum(_ bytes: ArraySlice<UInt8>) -> UInt8 {
        bytes.reduce(0) { sum, byte in
            (0..<8).reduce(sum ^ byte) { sum, _ in sum << 1 ^ (sum & 0x80 == 0 ? 0 : 7) }
        }
    }
}
