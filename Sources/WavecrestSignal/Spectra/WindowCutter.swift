/// Cuts one segment of the audio into the windows of a grid, and transforms them in batches.
///
/// A window belongs to the segment in which it begins. Each segment keeps its first frames, which
/// complete the last windows of the one before, so segments give what one pass would give.
final class WindowCutter {
    /// Takes the power of some windows as `[bin][lane]`, for one channel or for all merged.
    typealias Receiver = (_ windows: Range<Int>, _ channel: Int, _ power: UnsafePointer<Float>) ->
        Void

    private let grid: WindowGrid
    private let splitsChannels: Bool
    private let transform: BatchTransform
    private var buffer: PlanarBuffer
    /// The frame at the front of `buffer`.
    private var position: Int
    private var nextWindow: Int
    private var head: [Float] = []

    /// The first segment is the one that starts at frame 0, or before every window.
    init(grid: WindowGrid, fft: FFT, channelCount: Int, splitsChannels: Bool, from frame: Int) {
        self.grid = grid
        self.splitsChannels = splitsChannels
        transform = BatchTransform(fft)
        let batch =
            grid.start(of: min(BatchTransform.laneCount, grid.count) - 1) - grid.start(of: 0)
        buffer = PlanarBuffer(
            channelCount: channelCount, capacity: grid.size + batch + 2 * grid.grain)
        position = frame == 0 ? min(grid.start(of: 0), 0) : frame
        nextWindow = grid.firstWindow(from: position)
        buffer.appendSilence(frames: frame - position)
        head.reserveCapacity(overlap)
    }

    /// The number of samples that the previous segment may need from this one: enough to finish a
    /// window that begins in its last frame.
    private var overlap: Int { (grid.size - 1) * buffer.channelCount }

    func consume(_ samples: UnsafeBufferPointer<Float>, receiver: Receiver) {
        head += samples.prefix(overlap - head.count)
        cut(samples, receiver)
    }

    /// Completes the last windows from the segments that follow, or else with silence.
    func finish(before following: some Sequence<WindowCutter>, receiver: Receiver) {
        var rest: [Float] = []
        for segment in following { rest += segment.head.prefix(overlap - rest.count) }
        rest += repeatElement(0, count: overlap - rest.count)
        rest.withUnsafeBufferPointer { cut($0, receiver) }
        while transformBatch(receiver) {}
    }

    private func cut(_ samples: UnsafeBufferPointer<Float>, _ receiver: Receiver) {
        var rest = samples
        while nextWindow < grid.count, buffer.take(from: &rest) {
            if buffer.isFull { transformBatch(receiver) }
        }
    }

    /// Transforms the windows that are whole, and drops the frames that no other needs.
    @discardableResult
    private func transformBatch(_ receiver: Receiver) -> Bool {
        let first = nextWindow
        while nextWindow < min(first + BatchTransform.laneCount, grid.count) {
            let start = grid.start(of: nextWindow) - position
            guard start + grid.size <= buffer.count else { break }
            transform.starts.start[nextWindow - first] = start
            nextWindow += 1
        }
        if nextWindow > first {
            let width = splitsChannels ? 1 : buffer.channelCount
            for channel in stride(from: 0, to: buffer.channelCount, by: width) {
                transform.measure(channel..<channel + width, of: buffer)
                receiver(first..<nextWindow, channel, transform.power.start)
            }
        }
        let spent = min(grid.start(of: nextWindow) - position, buffer.count)
        buffer.removeFirst(spent)
        position += spent
        return nextWindow > first
    }
}
