/// Reads the ffmpeg program's log, since its exit status does not tell what it skipped.
struct FFmpegLog {
    private static let longestLine = 1024

    private(set) var faults: Faults = []
    /// The most channels that the track has had so far.
    private(set) var mostChannels = 0
    /// Whether the program has listed the file's contents and moved on to decoding.
    private(set) var isDecoding = false
    private var listing = FFmpegListing()
    private var firstFormat: StreamFormat?
    private var line: [UInt8] = []

    var contents: ContainerContents { listing.contents }
    /// Whether the program could open the file at all.
    var hasListedContents: Bool { listing.hasBegun }

    mutating func append(_ bytes: some Sequence<UInt8>) {
        for byte in bytes {
            if byte == UInt8(ascii: "\n") {
                readLine()
                line.removeAll(keepingCapacity: true)
            } else if line.count < Self.longestLine {
                line.append(byte)
            }
        }
    }

    /// A line is its sources in brackets, if any, then its level in brackets, then the message:
    /// "[aac @ 0x55d0] [error] Invalid data".
    private mutating func readLine() {
        if !isDecoding, line.has(" ") { return listing.readContinuation(line) }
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
        guard line.has("[Parsed_aresample"), let count = message.decimal(after: "ch:"),
            let rate = message.decimal(after: " r:")
        else { return }
        let format = StreamFormat(sampleRate: Int(rate), channelCount: Int(count))
        if format != firstFormat ?? format { faults.insert(.formatChanged) }
        firstFormat = firstFormat ?? format
        mostChannels = max(mostChannels, format.channelCount)
    }

    private mutating func readInformation(_ message: [UInt8]) {
        if message.has("Stream mapping:") { isDecoding = true }
        if !isDecoding { listing.read(message) }
    }

    private mutating func readComplaint(_ message: [UInt8], isError: Bool) {
        func says(_ text: String) -> Bool { message.find(text) != nil }
        // See `FileFormat.reportsDamageOnce`. Newer versions put "in#0/" before a demuxer's name.
        let isSaidOnce = ["[asf", "[flv", "[in#0/asf", "[in#0/flv"].contains { line.has($0) }
        let concernsAudio = isDecoding || isSaidOnce
        if isError && concernsAudio && !says("monotonically") || says("corrupt input packet")
            || says("corrupt decoded frame")
        {
            faults.insert(.decodeErrors)
        }
    }
}
