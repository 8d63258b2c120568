/// The four bytes before each frame of MPEG audio (ISO/IEC 11172-3, 2.4.2.3, and 13818-3).
struct MPEGHeader {
    private let word: Int

    init?(_ word: Int) {
        self.word = word
        guard word >> 21 == 0x7FF, version != 1, layer != 4, bitRateIndex != 15, rateIndex != 3,
            !(isFreeFormat && layer == 1)
        else { return nil }
    }

    /// 3 is MPEG-1, 2 is MPEG-2 and 0 is MPEG-2.5.
    private var version: Int { word >> 19 & 3 }
    private var bitRateIndex: Int { word >> 12 & 15 }
    private var rateIndex: Int { word >> 10 & 3 }
    private var padding: Int { word >> 9 & 1 }

    var layer: Int { 4 - (word >> 17 & 3) }
    var format: FileFormat { layer == 3 ? .mp3 : layer == 2 ? .mp2 : .mp1 }
    var channelCount: Int { word >> 6 & 3 == 3 ? 1 : 2 }
    var sampleRate: Int { Self.rates[rateIndex] / (version == 3 ? 1 : version == 2 ? 2 : 4) }
    var samples: Int { layer == 1 ? 384 : layer == 3 && version != 3 ? 576 : 1152 }
    /// The bit rate is not in the header, and shows only in the distance between frames.
    var isFreeFormat: Bool { bitRateIndex == 0 }

    /// In bits a second. Nil in free format.
    var bitRate: Int? {
        let table = version == 3 ? layer - 1 : layer == 1 ? 3 : 4
        return isFreeFormat ? nil : Self.kilobits[table][bitRateIndex - 1] * 1000
    }

    /// Where the side information of a Layer III frame ends, if it has no checksum.
    var sideInformationEnd: Int {
        4 + (version == 3 ? (channelCount == 1 ? 17 : 32) : (channelCount == 1 ? 9 : 17))
    }

    /// Whether both have one version, layer and sample rate.
    func continues(_ other: MPEGHeader) -> Bool {
        (word ^ other.word) & 0x1E_0C00 == 0 && isFreeFormat == other.isFreeFormat
    }

    /// The frame's size in bytes. `freeLength` is that of an unpadded frame in free format.
    func length(freeLength: Int) -> Int {
        guard let bitRate else { return freeLength + padding }
        if layer == 1 { return (12 * bitRate / sampleRate + padding) * 4 }
        return samples / 8 * bitRate / sampleRate + padding
    }

    /// Checks that `needed` frames in a row start at `start` with this one, or as many as fit before
    /// `end`. If they do, gives their `freeLength`, which is zero unless they are in free format.
    func runLength(at start: Int, end: Int, _ needed: Int, _ word: (Int) -> Int) -> Int? {
        func follow(_ count: Int, freeLength: Int) -> Bool {
            var offset = start
            for seen in 0..<count {
                if offset == end || seen > 1 && offset + 4 > end { break }
                guard let header = MPEGHeader(word(offset)), header.continues(self),
                    !isFreeFormat || header.channelCount == channelCount
                else { return false }
                offset += header.length(freeLength: freeLength)
            }
            return true
        }
        guard isFreeFormat else { return follow(needed, freeLength: 0) ? 0 : nil }
        // Any distance may be the length, so chance gets many tries and more frames have to agree.
        return (sideInformationEnd...Self.longestFreeFrame).first { length in
            start + length + padding + 4 <= end && follow(needed + 2, freeLength: length)
        }
    }

    /// 640 kbit/s at 8 kHz, the most that LAME writes.
    private static let longestFreeFrame = 5760
    private static let rates = [44100, 48000, 32000]
    private static let kilobits = [
        [32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448],
        [32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384],
        [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320],
        [32, 48, 56, 64, 80, 96, 112, 128, 144, 160, 176, 192, 224, 256],
        [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
    ]
}
