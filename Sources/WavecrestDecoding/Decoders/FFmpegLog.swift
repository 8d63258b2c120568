/// Reads what ffmpeg says, since its exit status tells neither why it failed nor what it skipped.
struct FFmpegLog {
    private(set) var faults: Faults = []
    private(set) var mostChannels = 0
    /// What the container claims.
    private(set) var seconds: Double?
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
            if tag == "info" { return readInformation(rest) }
            if ["warning", "error", "fatal"].contains(tag) {
                return readComplaint(rest, isError: tag != "warning")
            }
        }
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
        } else if message.has("Input stream #") || message.has("Reconfiguring filter graph"),
            let change = FFmpegFormatChange(String(decoding: message, as: UTF8.self))
        {
            faults.insert(.formatChanged)
            mostChannels = max(mostChannels, change.channelCount)
        }
    }

    private mutating func readComplaint(_ message: [UInt8], isError: Bool) {
        func says(_ text: String) -> Bool { message.find(text) != nil }
        if says("moov atom not found") { lacksIndex = true }
        if says("matches no streams") { lacksSound = true }
        if Self.signsOfACut.contains(where: says) {
            faults.insert(.truncated)
        } else if isError, isDecoding, !says("monotonically"), !faults.contains(.truncated) {
            // Errors before decoding are about other tracks, or come again.
            faults.insert(.decodeErrors)
        }
    }
}

/// A change of rate or channels, as ffmpeg reports it.
private struct FFmpegFormatChange {
    let channelCount: Int

    init?(_ message: String) {
        let words = message.split(separator: " ")
        let counts = words.filter { $0.hasPrefix("ch:") }.compactMap { Int($0.dropFirst(3)) }
        if let count = counts.last {
            // Up to version 6: "… from rate:8000 fmt:s16 ch:1 chl:mono to rate:8000 fmt:s16 ch:2 …"
            let rates = words.filter { $0.hasPrefix("rate:") }
            guard counts.first != count || rates.first != rates.last else { return nil }
            channelCount = count
        } else {
            // Since: "… changed to 8000 Hz, 5.1(side), s16", or "… Hz, 9 channels, …"
            guard
                let name = words.drop(while: { $0 != "Hz," }).dropFirst().first?.prefix(while: {
                    $0 != "," && $0 != "("
                })
            else { return nil }
            let named = ["mono": 1, "stereo": 2, "quad": 4][String(name)]
            channelCount =
                named
                ?? name.split(separator: ".").compactMap { UInt8($0) }
                .reduce(0) { $0 + Int($1) }
        }
    }
}
