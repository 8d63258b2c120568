/// Names what people send by mistake, so that the error tells them what happened.
enum NonAudio {
    private static let sendAudio = "Send an audio file, such as WAV, FLAC, MP3, Ogg or M4A."
    private static let unpack = "Unpack it, and send the audio file itself."

    private static let signatures: [(mark: String, offset: Int, name: String, remedy: String)] = [
        ("\u{89}PNG", 0, "a PNG image", sendAudio), ("ÿØÿ", 0, "a JPEG image", sendAudio),
        ("GIF8", 0, "a GIF image", sendAudio), ("WEBP", 8, "a WebP image", sendAudio),
        ("II*\0", 0, "a TIFF image", sendAudio), ("MM\0*", 0, "a TIFF image", sendAudio),
        ("\0\0\0\06\0\0\0", 6, "a BMP image", sendAudio),
        ("ftypavi", 4, "an AVIF image", sendAudio), ("ftyphei", 4, "a HEIF image", sendAudio),
        ("ftypmif1", 4, "a HEIF image", sendAudio), ("%PDF", 0, "a PDF document", sendAudio),
        ("PK\u{3}\u{4}", 0, "a ZIP archive", unpack), ("PK\u{5}\u{6}", 0, "a ZIP archive", unpack),
        ("\u{1F}\u{8B}\u{8}", 0, "a gzip archive", unpack), ("ustar", 257, "a tar archive", unpack),
        ("7z¼¯", 0, "a 7-Zip archive", unpack), ("Rar!", 0, "a RAR archive", unpack),
        ("ý7zXZ", 0, "an xz archive", unpack), ("1AY&SY", 4, "a bzip2 archive", unpack),
        ("(µ/ý", 0, "a Zstandard archive", unpack), ("\u{7F}ELF", 0, "a program", sendAudio),
        ("MThd", 0, "MIDI", "It holds notes and no sound: render it to WAV first."),
        ("#!SILK", 1, "a SILK voice message", "Convert it to WAV first."),
    ]

    static func binary(_ bytes: [UInt8]) -> Sniffer.Finding? {
        signatures.first { bytes.has($0.mark, at: $0.offset) }
            .map { looksLike($0.name, $0.remedy) }
    }

    static func describe(_ bytes: [UInt8]) -> Sniffer.Finding {
        let isWide = bytes.has("ÿþ") || bytes.has("þÿ")
        let mark = isWide ? 2 : bytes.has("ï»¿") ? 3 : 0
        let head = bytes.dropFirst(mark).prefix(2048).filter { !isWide || $0 != 0 }
        // In lower case, with no space before it.
        let text = head.drop { $0 <= 0x20 }.map { (65...90).contains($0) ? $0 + 32 : $0 }
        func starts(_ prefixes: String...) -> Bool { prefixes.contains { text.has($0) } }
        func holds(_ parts: String...) -> Bool { parts.contains { text.find($0) != nil } }

        if starts("<"), holds("<html", "<!doctype html", "<head", "<body", "<h1", "<script") {
            return looksLike(
                "HTML", "A download probably failed, or the link leads to a page about the audio.")
        }
        guard head.isText else {
            // `curl -d` strips zeros and line breaks, which any real binary file would have.
            let isStripped = bytes.count > 256 && !bytes.contains { [0, 10, 13].contains($0) }
            return .other(
                "is not in an audio format that is known here",
                remedy: isStripped ? "curl's -d damages files: use --data-binary." : sendAudio)
        }
        if starts("version https://git-lfs") {
            return looksLike(
                "a Git LFS pointer", "Run `git lfs pull`, or check out with LFS turned on.")
        }
        if starts("#extm3u", "[playlist]", "ffconcat", "<asx") || holds("<mpd", "<playlist") {
            return looksLike(
                "a playlist",
                "Give one of the audio files that it lists, or an HLS playlist (in UTF-8) by its URL."
            )
        }
        if starts("<") {
            if holds("<svg") { return looksLike("an SVG image", sendAudio) }
            if holds("<rss", "<feed") { return looksLike("a feed", "Send one episode's audio.") }
            return looksLike("XML or HTML", "It may be the error from a failed download.")
        }
        if starts("{", "[") {
            return looksLike("JSON", "Send the audio's own bytes, with no JSON around them.")
        }
        if starts("data:") || isBase64(text) {
            return looksLike("base64 text", "Decode it, and send the bytes themselves.")
        }
        if starts("http://", "https://") {
            return looksLike("a URL or a playlist", "Pass a URL as `url`, to have it fetched.")
        }
        // Without its @, curl sends the file's name.
        let isName = text.count < 256 && !text.contains(10)
        return looksLike(
            "text",
            isName
                ? "Send the audio itself; with curl, that is --data-binary @song.mp3, with the @."
                : sendAudio)
    }

    private static func isBase64(_ text: [UInt8]) -> Bool {
        let alphabet = Set("abcdefghijklmnopqrstuvwxyz0123456789+/=-_\r\n\"".utf8)
        return text.count >= 40 && text.allSatisfy(alphabet.contains)
    }

    private static func looksLike(_ name: String, _ remedy: String) -> Sniffer.Finding {
        .other("looks like \(name), not audio", remedy: remedy)
    }
}
