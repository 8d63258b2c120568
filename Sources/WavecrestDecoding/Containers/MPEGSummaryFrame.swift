/// The silent first frame in which an encoder describes its MP3: Xing, Info or VBRI.
struct MPEGSummaryFrame {
    /// Zero if it does not say.
    let frameCount: Int
    /// The samples that the encoder put before and after the audio.
    private(set) var encoderSilence: (delay: Int, padding: Int)?

    init?(_ frame: [UInt8], header: MPEGHeader) {
        guard header.layer == 3 else { return nil }
        if frame.has("VBRI", at: 36) {
            frameCount = frame.number(at: 50, width: 4)
            return
        }
        // Encoders disagree on whether a checksum moves it.
        let start = [header.sideInformationEnd, header.sideInformationEnd + 2]
            .first { frame.has("Xing", at: $0) || frame.has("Info", at: $0) }
        guard let start else { return nil }
        let flags = frame.number(at: start + 4, width: 4)
        frameCount = flags & 1 == 0 ? 0 : frame.number(at: start + 8, width: 4)

        // LAME's extension follows the optional counts, table of contents and quality.
        let lame = zip([1, 2, 4, 8], [4, 4, 100, 4])
            .reduce(start + 8) { $0 + (flags & $1.0 == 0 ? 0 : $1.1) }
        guard ["LAME", "L3.9", "Lavf", "Lavc"].contains(where: { frame.has($0, at: lame) }) else {
            return
        }
        let both = frame.number(at: lame + 21, width: 3)
        encoderSilence = (both >> 12, both & 0xFFF)
    }
}
