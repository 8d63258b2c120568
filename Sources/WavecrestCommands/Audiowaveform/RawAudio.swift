import WavecrestOptions
import WavecrestSystem

/// Samples with no header, as the `--raw-…` flags describe them.
///
/// They are decoded as a Sun AU file, which is a header of six numbers and then just such samples.
struct RawAudio: Sendable {
    struct Encoding: Sendable {
        /// AU's number for it.
        let code: UInt32
        var isBigEndian = true
        var isUnsigned = false
    }

    static let encodings: [(name: String, value: Encoding)] =
        [("s8", Encoding(code: 2)), ("u8", Encoding(code: 2, isUnsigned: true))]
        + zip(["s16", "s24", "s32", "f32", "f64"], UInt32(3)...).flatMap { name, code in
            [
                (name + "le", Encoding(code: code, isBigEndian: false)),
                (name + "be", Encoding(code: code)),
            ]
        }

    private let sampleRate: Int
    private let channelCount: Int
    private let encoding: Encoding

    init(_ options: Options) throws(OptionError) {
        func required<Value>(_ option: Option<Value>) throws(OptionError) -> Value {
            if let value = try options.value(option) { return value }
            throw option.error("Raw input needs \(option: option).")
        }
        sampleRate = try required(AudiowaveformFlags.rawSamplerate)
        channelCount = try required(AudiowaveformFlags.rawChannels)
        encoding = try required(AudiowaveformFlags.rawFormat)
    }

    /// Copies `samples` to `file`, behind a header.
    func write(_ samples: FileDescriptor, to file: FileDescriptor) throws {
        let magic: UInt32 = 0x2E73_6E64  // ".snd"
        let unknownSize = UInt32.max
        let header = [
            magic, 24, unknownSize, encoding.code, UInt32(sampleRate), UInt32(channelCount),
        ]
        try file.write(
            header.map { encoding.isBigEndian ? $0.bigEndian : $0.littleEndian }
                .withUnsafeBytes(Array.init))
        try samples.forEachBlock { block in
            guard encoding.isUnsigned else { return try file.write(block) }
            // AU's bytes are signed.
            try file.write(block.map { $0 ^ 0x80 })
        }
    }
}
