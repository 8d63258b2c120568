/// The header of a WAV, RF64, Wave64, AIFF, CAF or AU file: its chunks, and where its samples are.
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
    }

    struct Chunk {
        /// The first four bytes of its name.
        let name: [UInt8]
        let offset: Int
        let body: Range<Int>
    }

    /// Only this many chunks are listed, on each side of the samples.
    static let mostChunks = 1024

    let isBigEndian: Bool
    /// Nil for AU, which has no chunks.
    private(set) var style: ChunkStyle? = ChunkStyle()
    private(set) var fileSize: SizeField? = SizeField(offset: 4, width: 4, origin: 8)
    private(set) var dataSize = SizeField(offset: 0, width: 0, origin: 0)
    private(set) var samplesStart = 0
    /// The chunks before the samples.
    private(set) var chunks: [Chunk] = []
    /// Where a chunk of odd size should be followed by a byte of padding, and is not.
    private(set) var missingPads: [Int] = []

    /// `read` gives up to 32 bytes at an offset.
    init?(_ format: FileFormat, read: (Int) -> [UInt8]) {
        let head = read(0)
        isBigEndian = [.aiff, .caf].contains(format) || head.has("RIFX") || head.has(".snd")
        var offset = 12
        switch format {
        case .au:
            samplesStart = head.number(at: 4, width: 4, bigEndian: isBigEndian)
            dataSize = SizeField(offset: 8, width: 4, origin: samplesStart)
            style = nil
            fileSize = nil
            return
        case .w64:
            style = ChunkStyle(nameWidth: 16, sizeWidth: 8, alignment: 8, sizeCountsHeader: true)
            fileSize = SizeField(offset: 16, width: 8, origin: 0)
            offset = 40
        case .caf:
            style = ChunkStyle(sizeWidth: 8, alignment: 1)
            fileSize = nil
            offset = 8
        case .rf64:
            guard head.has("ds64", at: 12) else { return nil }
            fileSize = SizeField(offset: 20, width: 8, origin: 8)
        default: break
        }
        while let style, case let chunk = read(offset), chunk.count >= style.headerWidth {
            let field = style.sizeField(ofChunkAt: offset)
            let body = offset + style.headerWidth
            if chunk.has(format == .aiff ? "SSND" : "data") {
                dataSize = format == .rf64 ? SizeField(offset: 28, width: 8, origin: body) : field
                let lead = format == .aiff ? 8 + chunk.number(at: 8, width: 4) : 0
                samplesStart = body + (format == .caf ? 4 : lead)
                return
            }
            let end = max(body, end(by: field, read: read))
            if chunks.count < Self.mostChunks {
                chunks.append(Chunk(name: Array(chunk.prefix(4)), offset: offset, body: body..<end))
                if aligned(end) == end + 1, Self.lacksPad(before: read(end)) {
                    missingPads.append(end)
                }
            }
            offset = aligned(end)
        }
        return nil
    }

    /// The offset at which a field says that its chunk ends.
    func end(by field: SizeField, read: (Int) -> [UInt8]) -> Int {
        field.origin + read(field.offset).number(at: 0, width: field.width, bigEndian: isBigEndian)
    }

    /// Where the chunk begins that follows one that ends at `offset`.
    func aligned(_ offset: Int) -> Int {
        let alignment = style?.alignment ?? 1
        let padded = offset + missingPads.count
        return (padded + alignment - 1) / alignment * alignment - missingPads.count
    }

    /// Whether `bytes`, which follow a chunk of odd size, begin with a name and not with a pad.
    private static func lacksPad(before bytes: [UInt8]) -> Bool {
        let usualNames = ["fmt ", "data", "fact", "LIST", "JUNK", "COMM", "SSND"]
        return usualNames.contains { bytes.has($0) }
            || bytes.prefix(4).allSatisfy(\.isPrintable) && !UInt8(bytes.number(at: 4)).isPrintable
    }
}
