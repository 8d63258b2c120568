/// The kinds of file that we decode. The raw value is the `format` that users see.
enum FileFormat: String, CaseIterable, Sendable {
    case wav, rf64, w64, aiff, caf, au, flac, ogg, opus, mp3, mp2, mp1
    case aac, latm, m4a, mp4, webm, matroska, amr, wma, wavpack, ape, tta, musepack, dsf, ac3, eac3
    case dts, voc, sphere, avi, flv, mpegts, mpegps, mxf, realmedia

    var title: String { facts.title }
    var mediaType: String { facts.mediaType }
    /// The name of the one FFmpeg demuxer that may read such a file.
    var demuxer: String { facts.demuxer }

    /// How to read this container's timestamps.
    var timelineRules: Timeline.Rules {
        switch self {
        case .m4a, .mp4, .webm, .matroska, .ogg, .opus, .flv, .mxf: Timeline.Rules()
        // These time whole groups of frames, so their timestamps wander.
        case .wma, .avi, .realmedia: Timeline.Rules(jitter: 0.1)
        // A broadcast's clock may be set anew at any splice.
        case .mpegts, .mpegps: Timeline.Rules(longestGap: 60, dropsNegativeTimes: false)
        // The others have none, and FFmpeg only makes them up.
        default: Timeline.Rules(usesTimestamps: false)
        }
    }

    private var facts: (title: String, mediaType: String, demuxer: String) {
        switch self {
        case .wav: ("WAV", "audio/wav", "wav")
        case .rf64: ("RF64", "audio/wav", "wav")
        case .w64: ("Wave64", "audio/x-w64", "w64")
        case .aiff: ("AIFF", "audio/aiff", "aiff")
        case .caf: ("CAF", "audio/x-caf", "caf")
        case .au: ("AU", "audio/basic", "au")
        case .flac: ("FLAC", "audio/flac", "flac")
        case .ogg: ("Ogg", "audio/ogg", "ogg")
        case .opus: ("Opus", "audio/ogg", "ogg")
        case .mp3: ("MP3", "audio/mpeg", "mp3")
        case .mp2: ("MP2", "audio/mpeg", "mp3")
        case .mp1: ("MP1", "audio/mpeg", "mp3")
        case .aac: ("AAC", "audio/aac", "aac")
        case .latm: ("AAC (LATM)", "audio/mp4a-latm", "loas")
        case .m4a: ("M4A", "audio/mp4", "mov")
        case .mp4: ("MP4", "video/mp4", "mov")
        case .webm: ("WebM", "audio/webm", "matroska")
        case .matroska: ("Matroska", "video/x-matroska", "matroska")
        case .amr: ("AMR", "audio/amr", "amr")
        case .wma: ("Windows Media", "audio/x-ms-wma", "asf")
        case .wavpack: ("WavPack", "audio/x-wavpack", "wv")
        case .ape: ("Monkey's Audio", "audio/x-ape", "ape")
        case .tta: ("True Audio", "audio/x-tta", "tta")
        case .musepack: ("Musepack", "audio/x-musepack", "mpc8")
        case .dsf: ("DSD", "audio/x-dsf", "dsf")
        case .ac3: ("AC-3", "audio/ac3", "ac3")
        case .eac3: ("E-AC-3", "audio/eac3", "eac3")
        case .dts: ("DTS", "audio/vnd.dts", "dts")
        case .voc: ("Creative Voice", "audio/x-voc", "voc")
        case .sphere: ("NIST SPHERE", "audio/x-nist", "nistsphere")
        case .avi: ("AVI", "video/x-msvideo", "avi")
        case .flv: ("Flash video", "video/x-flv", "flv")
        case .mpegts: ("MPEG-TS", "video/mp2t", "mpegts")
        case .mpegps: ("MPEG video", "video/mpeg", "mpeg")
        case .mxf: ("MXF", "video/x-mxf", "mxf")
        case .realmedia: ("RealMedia", "audio/x-pn-realaudio", "rm")
        }
    }
}
