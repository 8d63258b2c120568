import Synchronization
import WavecrestCSndfile

/// A file open in libsndfile, which reads it through a splice and so knows no name or descriptor.
final class SndfileHandle {
    /// Opening writes to the library's globals.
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
        (raw, self.info, self.cursor) = (opened, info, cursor)
    }

    deinit { sf_close(raw) }

    /// Opens bare samples that are coded like this file's.
    func reopened(on samples: Range<Int>, of file: InputFile) -> SndfileHandle? {
        let isSwapped = sf_command(raw, Int32(SFC_RAW_DATA_NEEDS_ENDSWAP), nil, 0) != 0
        var bare = info
        bare.format = Int32(SF_FORMAT_RAW | encoding | (isSwapped ? SF_ENDIAN_BIG : SF_ENDIAN_CPU))
        return SndfileHandle(Splice(samples), of: file, info: bare)
    }

    var layout: [Speaker] {
        let count = Int(info.channels)
        if Int(info.format) & SF_FORMAT_TYPEMASK == SF_FORMAT_OGG {
            return Speaker.vorbisLayout(count)
        }
        var map = [Int32](repeating: 0, count: count)
        let isNamed = sf_command(raw, Int32(SFC_GET_CHANNEL_MAP_INFO), &map, Int32(count * 4)) != 0
        return isNamed ? map.map { Self.speakers[Int($0)] ?? .other } : Speaker.usualLayout(count)
    }

    private static let speakers: [Int: Speaker] = [
        SF_CHANNEL_MAP_MONO: .center, SF_CHANNEL_MAP_CENTER: .center,
        SF_CHANNEL_MAP_LEFT: .left, SF_CHANNEL_MAP_RIGHT: .right,
        SF_CHANNEL_MAP_FRONT_LEFT: .left, SF_CHANNEL_MAP_FRONT_RIGHT: .right,
        SF_CHANNEL_MAP_FRONT_CENTER: .center, SF_CHANNEL_MAP_LFE: .lowFrequency,
        SF_CHANNEL_MAP_REAR_LEFT: .backLeft, SF_CHANNEL_MAP_REAR_RIGHT: .backRight,
        SF_CHANNEL_MAP_SIDE_LEFT: .sideLeft, SF_CHANNEL_MAP_SIDE_RIGHT: .sideRight,
        SF_CHANNEL_MAP_REAR_CENTER: .backCenter,
        SF_CHANNEL_MAP_FRONT_LEFT_OF_CENTER: .leftOfCenter,
        SF_CHANNEL_MAP_FRONT_RIGHT_OF_CENTER: .rightOfCenter,
    ]
}
