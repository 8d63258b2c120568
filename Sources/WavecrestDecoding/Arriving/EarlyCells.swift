import WavecrestSystem
import WavecrestWaveform

/// What the steps of an early decode have measured, and what the next step is to do.
struct EarlyCells: Sendable {
    /// Bins in the outline are this many times as wide as those of the summary.
    private static let outlineFactor = 32

    /// The cells that the final summary can take over. Nil if there are none, or they are unfit.
    private(set) var cells: CellFile?
    /// Whether each step has to decode the file from its start.
    private(set) var startsOver = false
    /// The cut of the `Grid` at which the next step begins.
    private(set) var end = 0
    private var binSize = 0
    private var outline: PartialSummary?
    private var format: StreamFormat?
    /// About how many bytes the cells came from.
    private var decodedBytes = 0

    func nextJob(arrived: Int) -> PrefixJob {
        var job = PrefixJob(arrived: arrived, start: end, binSize: binSize, isBrief: !startsOver)
        // The first step decodes under a minute of audio.
        job.newBytes =
            startsOver ? arrived : min(arrived - decodedBytes, end == 0 ? 1 << 20 : 12 << 20)
        return job
    }

    /// Takes in a step, and returns all that is known after it. `scratch` makes a temporary file.
    mutating func add(_ step: PrefixStep, arrived: Int, scratch: () throws -> FileDescriptor)
        -> KnownAudio?
    {
        let found = StreamFormat(
            sampleRate: step.info.sampleRate, channelCount: step.info.channelCount)
        if step.kind == .fromStart || found != format ?? found {
            self = EarlyCells()
            startsOver = true
            guard step.kind == .fromStart else { return nil }
        }
        format = found
        var outline = outline ?? PartialSummary(channelCount: found.channelCount)
        if step.kind == .cells, let first = step.parts.first {
            startsOver = false
            if end == 0 {
                binSize = first.binSize
                cells = (try? scratch()).map { CellFile($0, for: step.info, binSize: binSize) }
            }
            if cells?.append(step) == false { cells = nil }
            for cell in step.parts { outline.append(cell.coarsened(by: Self.outlineFactor)) }
            self.outline = outline
            end = outline.end
            if !step.hasMore { decodedBytes = arrived }
        }
        let tail = step.kind == .cells ? nil : step.parts.first
        guard tail != nil || end > 0 else { return nil }
        return KnownAudio(
            step.info, expectedFrames: step.expectedFrames, outline: outline, cells: cells,
            tail: tail)
    }

    /// The job for the rest of a file of this size. Nil if there are no cells to take over.
    func remainderJob(size: Int) -> RemainderJob? {
        var job = cells?.remainderJob
        job?.share = 1 - Double(decodedBytes) / Double(max(size, 1))
        return job
    }
}
