import Synchronization
import WavecrestCSndfile

/// A file open in libsndfile, which reads it through a splice and so knows no name or descriptor.
final class SndfileHandle {
    /// Opening writes to the library's global variables, so only one thread may open at a time.
    private static let opening = Mutex(())

    let raw: OpaquePointer
    let info: SF_INFO
    private let cursor: SpliceCursor

    var encoding: Int { Int(info.format) & SF_FORMAT_SUBMASK }

    /// `info` is needed only for samples with no header.
    init?(_ splice: Splice, of file: InputFile, info: SF_INFO = SF_INFO()) {
        let cursor = SpliceCursor(splice, of: file)
        var callbacks = SF_VIRTUAL_IO(
            get_filelen: { Int64(SpliceCursor.from($0)?.size ?? 0) },
            seek: { Int64(SpliceCursor.from($2)?.seek(Int($0), whence: $1) ?? -1) },
            read: { Int64(SpliceCursor.from($2)?.read(into: $0, count: Int($1)) ?? 0) },
            write: nil,
            tell: { Int64(SpliceCursor.from($0)?.position ?? 0) })
        var info = info
        var opened: OpaquePointer?
        Self.opening.withLock { _ in
            opened = sf_open_virtual(&callbacks, Int32(SFM_READ), &info, cursor.context)
        }
        guard let opened else { return nil }
        raw = opened
        self.info = info
        self.cursor = cursor
    }

    deinit { sf_close(raw) }

    /// Opens samples with no header, which are coded as this file's header says.
    func reopened(on samples: Range<Int>, of file: InputFile) -> SndfileHandle? {
        let isSwapped = sf_command(raw, Int32(SFC_RAW_DATA_NEEDS_ENDSWAP), nil, 0) != 0
        var bare = info
        bare.format = Int32(SF_FORMAT_RAW | encoding | (isSwapped ? SF_ENDIAN_BIG : SF_ENDIAN_CPU))
        return SndfileHandle(Splice(samples), of: file, info: bare)
    }

    /// Nil for a lossy encoding.
    var bitDepth: Int? { Self.bitDepths[encoding] }

    var fullScale: FullScale {
        encoding == SF_FORMAT_ULAW
            ? .muLaw : encoding == SF_FORMAT_ALAW ? .aLaw : bitDepth == 8 ? .eightBit : .usual
    }

    /// The tags that the library knows, and each cue point as a chapter.
    var metadata: Metadata {
        func text(_ kind: Int) -> String? { String(tag: sf_get_string(raw, Int32(kind))) }
        return Metadata(
            title: text(SF_STR_TITLE), artist: text(SF_STR_ARTIST), album: text(SF_STR_ALBUM),
            chapters: cuePoints)
    }

    private var cuePoints: [Chapter] {
        // The library fills in a count, and then as many points as there is room for.
        let pointSize = MemoryLayout<SF_CUE_POINT>.stride
        var cues = [UInt8](repeating: 0, count: 4 + Metadata.mostChapters * pointSize)
        guard sf_command(raw, Int32(SFC_GET_CUE), &cues, Int32(cues.count)) != 0 else { return [] }
        let count = min(cues.number(at: 0, width: 4, bigEndian: false), Metadata.mostChapters)
        return (0..<count).map { index in
            let point = cues.withUnsafeBytes {
                $0.loadUnaligned(fromByteOffset: 4 + index * pointSize, as: SF_CUE_POINT.self)
            }
            let start = Double(point.sample_offset) / Double(info.samplerate)
            let name = withUnsafeBytes(of: point.name) { String(tag: $0.prefix { $0 != 0 }) }
            return Chapter(start: start, end: start, title: name)
        }
    }

    private static let bitDepths = [
        SF_FORMAT_PCM_S8: 8, SF_FORMAT_PCM_U8: 8, SF_FORMAT_PCM_16: 16, SF_FORMAT_PCM_24: 24,
        SF_FORMAT_PCM_32: 32, SF_FORMAT_FLOAT: 32, SF_FORMAT_DOUBLE: 64, SF_FORMAT_ALAC_16: 16,
        SF_FORMAT_ALAC_20: 20, SF_FORMAT_ALAC_24: 24, SF_FORMAT_ALAC_32: 32,
    ]
}
