import WavecrestText

/// Reads the list of a file's contents that the ffmpeg program logs before it decodes:
///
///     Input #0, matroska,webm, from 'file':
///       Metadata:
///         title           : Episode 12
///       Duration: 00:00:03.02, start: 0.000000, bitrate: 456 kb/s
///         Chapter #0:0: start 0.000000, end 1.500000
///       Stream #0:1(deu): Audio: flac, 44100 Hz, 5.1, s32 (24 bit) (default)
///         Metadata:
///           title           : Commentary
///
/// Lines are told apart by their indentation, so a tag's text is never taken for a line.
struct FFmpegListing {
    /// What the tags that come next belong to.
    private enum Owner { case file, chapter, soundTrack, other }

    private(set) var hasBegun = false
    private var listed = ContainerContents()
    private var owner = Owner.other
    /// The last tag, whose text may go on in the next line.
    private var tag: (name: String, text: [UInt8])?

    var contents: ContainerContents {
        var finished = self
        finished.storeTag()
        return finished.listed
    }

    mutating func read(_ line: [UInt8]) {
        storeTag()
        if line.has("Input #0") {
            hasBegun = true
            owner = .file
        } else if line.has("  Duration: ") {
            let clock = line.dropFirst("  Duration: ".count).prefix { $0 != UInt8(ascii: ",") }
            listed.duration = Timecode.seconds(String(decoding: clock, as: UTF8.self))
            listed.start = line.decimal(after: "start: ")
            owner = .other
        } else if line.has("    Chapter #0:"), owner != .file {
            let count = listed.metadata.chapters.count
            let start = line.decimal(after: "start ") ?? 0
            listed.metadata.add(Chapter(start: start, end: line.decimal(after: "end ") ?? start))
            owner = listed.metadata.chapters.count > count ? .chapter : .other
        } else if line.has("  Stream #0:") || line.has("    Stream #0:") && owner != .file {
            readStream(String(decoding: line, as: UTF8.self))
        } else if line.has("  Program ") {
            owner = .other
        } else if line.has("    "), let colon = line.find(": ") {
            let name = String(decoding: line[..<colon], as: UTF8.self).trimmed.lowercased()
            tag = (name, Array(line[(colon + 2)...]))
        }
    }

    /// A further line of a tag's text is spaces, a colon and the text.
    mutating func readContinuation(_ line: [UInt8]) {
        guard let colon = line.find(": "), tag?.text.count ?? .max < 1024 else { return }
        tag?.text += line[(colon + 1)...]
    }

    private mutating func storeTag() {
        guard let (name, bytes) = tag.take() else { return }
        let text = String(tag: bytes)
        switch owner {
        case .file: listed.metadata.add(tag: name, text)
        case .chapter where name == "title":
            listed.metadata.chapters[listed.metadata.chapters.count - 1].title = text
        case .soundTrack where name == "name":
            listed.soundTracks[listed.soundTracks.count - 1].name = text
        case .soundTrack: listed.soundTracks[listed.soundTracks.count - 1].tags.add(tag: name, text)
        default: break
        }
    }

    private mutating func readStream(_ line: String) {
        owner = .other
        let parts = line.split(separator: ": ", maxSplits: 2)
        guard parts.count == 3 else { return }
        if parts[1] == "Video", !line.contains("(attached pic)") { listed.hasVideo = true }
        guard parts[1] == "Audio", listed.soundTracks.count < Track.mostListed else { return }

        // The codec, the rate, the layout, the sample format, and then what else is known.
        let fields = parts[2].split(separator: ", ")
        let known = fields.dropFirst().drop { $0.hasSuffix(" Hz") }
        let language = parts[0].drop { $0 != "(" }.dropFirst().prefix { $0 != ")" }
        let kilobits = fields.first { $0.contains(" kb/s") }.flatMap(Self.firstNumber)
        listed.add(
            ContainerContents.SoundTrack(
                codec: String(tag: parts[2].prefix { $0 != " " && $0 != "," }.utf8) ?? "",
                channelCount: min(known.first.map(Self.channelCount) ?? 0, 1024),
                language: String(tag: language.utf8), isMarkedDefault: line.contains("(default)"),
                bitDepth: known.dropFirst().first.map(Self.bitDepth) ?? 0,
                bitRate: (kilobits ?? 0) * 1000))
        owner = .soundTrack
    }

    /// A layout is a name, numbers to add up such as "5.1(side)", or a count such as "3 channels".
    private static func channelCount(of layout: Substring) -> Int {
        let named = [
            "mono": 1, "stereo": 2, "downmix": 2, "binaural": 2, "quad": 4, "hexagonal": 6,
            "octagonal": 8, "cube": 8, "hexadecagonal": 16,
        ]
        let name = layout.prefix { $0 != "(" && $0 != " " }
        if name == "ambisonic", let order = firstNumber(in: layout) {
            return (order + 1) * (order + 1)
        }
        return named[String(name)]
            ?? name.split(separator: ".").compactMap(firstNumber).reduce(0, +)
    }

    /// A sample format is like "s16p", "flt", or "s32 (24 bit)" if it has bits to spare.
    private static func bitDepth(of format: Substring) -> Int {
        if format.contains(" bit)") { return firstNumber(in: format.drop { $0 != "(" }) ?? 0 }
        return format.hasPrefix("flt")
            ? 32 : format.hasPrefix("dbl") ? 64 : firstNumber(in: format) ?? 0
    }

    private static func firstNumber(in text: Substring) -> Int? {
        Int(text.drop { !$0.isNumber }.prefix(while: \.isNumber).prefix(9))
    }
}
