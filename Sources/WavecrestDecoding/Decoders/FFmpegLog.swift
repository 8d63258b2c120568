/// Reads what ffmpeg says, since its exit status tells neither why it failed nor what it skipped.
struct FFmpegLog {
    private(set) var faults: Faults = []
    private(set) var mostChannels = 0
    /// What the container claims.
    private(set) var seconds: Double?
    private var firstFormat: StreamFormat?
    private var hasVideo = false
    private var lacksSound = false
    private var lacksIndex = false
    private var isDecoding = false
    private var line: [UInt8] = []

    private static let signsOfACut = ["partial file", "ended prematurely", "Truncating packet"]

    mutating func append(_ bytes: some Sequence<UInt8>) {
        for byte in bytes {
            if byte == UInt8(ascii: "\n") {
                readLine()
                line.removeAll(keepingCapacity: true)
            } else if line.count < 512 {
                line.append(byte)
            }
        }
    }

    /// Why there were no samples.
    func failure(_ format: FileFormat) -> DecodeError {
        if lacksIndex { return .unfinishedRecording }
        return lacksSound ? .noSoundTrack(isVideo: hasVideo) : .damaged(format)
    }

    /// A line is its source in brackets, if any, then its level in brackets, then the message.
    private mutating func readLine() {
        var rest = line
        while rest.has("["), let end = rest.find("] ") {
            let tag = String(decoding: rest[1..<end], as: UTF8.self)
            rest.removeFirst(end + 2)
            switch tag {
            case "verbose": return readConversion(rest)
            case "info": return readInformation(rest)
            case "warning", "error", "fatal": return readComplaint(rest, isError: tag != "warning")
            default: continue
            }
        }
    }

    /// As in "ch:1 chl:mono fmt:s16 r:8000Hz -> ch:1 chl:mono fmt:flt r:8000Hz".
    private mutating func readConversion(_ message: [UInt8]) {
        func number(after label: String) -> Int? {
            guard let start = message.find(label) else { return nil }
            let digits = message.dropFirst(start + label.count).prefix { (48...57).contains($0) }
            return Int(String(decoding: digits, as: UTF8.self))
        }
        guard line.has("[Parsed_aresample"), let count = number(after: "ch:"),
            let rate = number(after: " r:")
        else { return }
        let format = StreamFormat(sampleRate: rate, channelCount: count)
        if format != firstFormat ?? format { faults.insert(.formatChanged) }
        firstFormat = firstFormat ?? format
        mostChannels = max(mostChannels, count)
    }

    /// Only the start of a message counts, since tags from the file are printed too.
    private mutating func readInformation(_ message: [UInt8]) {
        if message.has("  Duration: "), seconds == nil {
            let time = message.dropFirst(12).prefix { $0 != UInt8(ascii: ",") }
            let fields = String(decoding: time, as: UTF8.self).split(separator: ":")
            let total = fields.reduce(0.0) { $0 * 60 + (Double($1) ?? .nan) }
            if total > 0, total < 1e9 { seconds = total }
        } else if message.has("  Stream #"), message.find(": Video: ") != nil {
            hasVideo = true
        } else if message.has("Stream mapping:") {
            isDecoding = true
        }
    }

    private mutating func readComplaint(_ message: [UInt8], isError: Bool) {
        func says(_ text: String) -> Bool { message.find(text) != nil }
        if says("moov atom not found") { lacksIndex = true }
        if says("matches no streams") { lacksSound = true }
        // Errors before decoding are about tags or other tracks, or come again. But these two
        // demuxers say only once what they skip.
        let concernsAudio = isDecoding || line.has("[asf") || line.has("[flv")
        if Self.signsOfACut.contains(where: says) {
            faults.insert(.truncated)
        } else if isError && concernsAudio && !says("monotonically") || says(": corrupt ") {
            faults.insert(.decodeErrors)
        }
    }
}
