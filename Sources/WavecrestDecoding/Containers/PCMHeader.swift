/// Where a WAV, RF64, Wave64, AIFF, CAF or AU file keeps its samples and their size.
///
/// Offsets count from the start of the stream.
struct PCMHeader {
    /// A size in a header, and the offset from which it counts.
    struct SizeField {
        let offset: Int
        let width: Int
        let origin: Int
    }

    /// How a format writes the name and size before each chunk.
    struct ChunkStyle {
        var nameWidth = 4
        var sizeWidth = 4
        var alignment = 2
        var sizeCountsHeader = false

        var headerWidth: Int { nameWidth + sizeWidth }

        func sizeField(ofChunkAt offset: Int) -> SizeField {
            SizeField(
                offset: offset + nameWidth, width: sizeWidth,
                origin: sizeCountsHeader ? offset : offset + headerWidth)
        }

        func aligned(_ offset: Int) -> Int { (offset + alignment - 1) / alignment * alignment }
    }

    let isBigEndian: Bool
    /// Nil for AU, which has no chunks.
    private(set) var style: ChunkStyle? = ChunkStyle()
    private(set) var fileSize: SizeField? = SizeField(offset: 4, width: 4, origin: 8)
    private(set) var dataSize = SizeField(offset: 0, width: 0, origin: 0)
    private(set) var samplesStart = 0
    /// The samples are MPEG frames.
    private(set) var holdsMPEG = false

    /// `read` gives up to 32 bytes at an offset.
    init?(_ format: FileFormat, read: (Int) -> [UInt8]) {
        let head = read(0)
        isBigEndian = [.aiff, .caf].contains(format) || head.has("RIFX") || head.has(".snd")
        var offset = 12
        switch format {
        case .au:
            samplesStart = head.number(at: 4, width: 4, bigEndian: isBigEndian)
            dataSize = SizeField(offset: 8, width: 4, origin: samplesStart)
            (style, fileSize) = (nil, nil)
            return
        case .w64:
            style = ChunkStyle(nameWidth: 16, sizeWidth: 8, alignment: 8, sizeCountsHeader: true)
            (fileSize, offset) = (SizeField(offset: 16, width: 8, origin: 0), 40)
        case .caf:
            (style, fileSize, offset) = (ChunkStyle(sizeWidth: 8, alignment: 1), nil, 8)
        case .rf64:
            guard head.has("ds64", at: 12) else { return nil }
            fileSize = SizeField(offset: 20, width: 8, origin: 8)
        default: break
        }
        while let style, case let chunk = read(offset), chunk.count >= style.headerWidth {
            let field = style.sizeField(ofChunkAt: offset)
            let body = offset + style.headerWidth
            if chunk.has("fmt ") {
                let codec = chunk.number(at: style.headerWidth, width: 2, bigEndian: isBigEndian)
                holdsMPEG = codec == 0x50 || codec == 0x55
            } else if chunk.has(format == .aiff ? "SSND" : "data") {
                dataSize = format == .rf64 ? SizeField(offset: 28, width: 8, origin: body) : field
                let lead = format == .aiff ? 8 + chunk.number(at: 8, width: 4) : 0
                samplesStart = body + (format == .caf ? 4 : lead)
                return
            }
            offset = style.aligned(max(body, end(by: field, read: read)))
        }
        return nil
    }

    /// The offset at which a field says that its chunk ends.
    func end(by field: SizeField, read: (Int) -> [UInt8]) -> Int {
        field.origin + read(field.offset).number(at: 0, width: field.width, bigEndian: isBigEndian)
    }
}
