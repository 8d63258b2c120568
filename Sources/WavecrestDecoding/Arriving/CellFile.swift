import WavecrestSystem
import WavecrestWaveform

/// The cells that have been decoded so far, from frame 0 on. They wait in a temporary file, since an
/// hour of them is 17 MB and many files may be arriving.
struct CellFile: Sendable {
    let binSize: Int
    private let file: FileDescriptor
    private let sampleRate: Int
    private let channelCount: Int
    private(set) var end = 0
    /// The starts of the first and the last cell with sound. Silence would match any other.
    private var audible: (first: Int, last: Int)?

    init(_ file: FileDescriptor, for info: AudioInfo, binSize: Int) {
        self.file = file
        self.binSize = binSize
        sampleRate = info.sampleRate
        channelCount = info.channelCount
    }

    /// The job that decodes the rest of the file.
    var remainderJob: RemainderJob {
        let repeated = Set([audible?.first ?? 0, audible?.last ?? 0]).sorted()
        return RemainderJob(start: end, repeated: repeated, binSize: binSize)
    }

    /// Adds the cells of a step. False if they are not fit for the final summary.
    mutating func append(_ step: PrefixStep) -> Bool {
        guard step.info.warnings.isEmpty, step.info.sampleRate == sampleRate else { return false }
        for cell in step.parts {
            guard continues(with: cell, at: end),
                (try? cell.binBytes.withUnsafeBytes { try file.write($0, at: offset(of: end)) })
                    != nil
            else { return false }
            if cell.isAudible { audible = (audible?.first ?? end, end) }
            end = cell.frames.upperBound
        }
        return true
    }

    /// The bins that hold the known ones of these frames. Nil if there are none.
    func part(covering frames: Range<Int>) -> SummaryPart? {
        let start = frames.lowerBound / binSize * binSize
        let end = min((frames.upperBound + binSize - 1) / binSize * binSize, end)
        let size = offset(of: end) - offset(of: start)
        guard size > 0, let bytes = try? file.read(upTo: size, at: offset(of: start)),
            bytes.count == size
        else { return nil }
        return SummaryPart(
            start..<end, binSize: binSize, channelCount: channelCount, binBytes: bytes)
    }

    /// The whole summary. Nil if the remainder does not agree with these cells.
    func joined(with remainder: RemainderJob.Remainder) -> SummarizedAudio? {
        let info = remainder.info
        let repeated = remainderJob.repeated.map { part(covering: $0..<Grid.cut(after: $0)) }
        let rest = remainder.parts.dropFirst(repeated.count)
        let starts = [end] + rest.map(\.frames.upperBound)
        guard info.sampleRate == sampleRate, starts.last == info.frames,
            repeated == Array(remainder.parts.prefix(repeated.count)),
            zip(rest, starts).allSatisfy(continues)
        else { return nil }

        let metadata = remainder.metadata.bytes
        var writer = ByteWriter()
        info.write(to: &writer)
        Summary.writeHead(
            sampleRate: sampleRate, channelCount: channelCount, frames: info.frames,
            binSize: binSize, to: &writer)
        writer.reserve(offset(of: info.frames + binSize) + metadata.count)
        for cell in Grid.cells(from: 0, upTo: end) {
            guard let part = part(covering: cell) else { return nil }
            writer.append(part.binBytes)
        }
        for part in rest { writer.append(part.binBytes) }
        writer.append(metadata[...])
        return try? SummarizedAudio(keeping: writer.bytes)
    }

    private func continues(with part: SummaryPart, at frame: Int) -> Bool {
        part.frames.lowerBound == frame && part.binSize == binSize
            && part.channelCount == channelCount
    }

    private func offset(of frame: Int) -> Int {
        frame / binSize * SummaryPart.bytesPerBin(channelCount: channelCount)
    }
}
