/// Evenly spaced windows, at most half a window apart. They may reach past either end of the audio.
struct WindowGrid {
    let size: Int
    let count: Int
    private let first: Double
    private let hop: Double
    /// Every window begins at a multiple of this.
    let grain: Int

    /// Windows that fill `frames` from end to end, or one centred on frames too few for that.
    init(size: Int, within frames: Range<Int>) {
        let slack = frames.count - size
        self.size = size
        count = slack > 0 ? (slack - 1) / (size / 2) + 2 : 1
        first = Double(frames.lowerBound + min(slack / 2, 0))
        hop = slack > 0 ? Double(slack) / Double(count - 1) : 0
        grain = 1
    }

    /// Cuts `frames` into `columns` equal parts, and centres the same number of windows in each. If
    /// windows would be less than `grain` frames apart, their starts are rounded to multiples of
    /// it.
    init(size: Int, across frames: Range<Int>, columns: Int, grain: Int) {
        self.size = size
        count = columns * (max(frames.count - 1, 0) / (columns * (size / 2)) + 1)
        hop = Double(frames.count) / Double(count)
        first = Double(frames.lowerBound - size / 2) + hop / 2
        self.grain = hop < Double(grain) ? grain : 1
    }

    func start(of window: Int) -> Int {
        Int(((first + Double(window) * hop + 0.5) / Double(grain)).rounded(.down)) * grain
    }

    /// The frames that some window covers.
    var frames: Range<Int> { start(of: 0)..<start(of: count - 1) + size }

    /// The first window that begins at `frame` or later; `count` if none does.
    func firstWindow(from frame: Int) -> Int {
        var low = 0
        var high = count
        while low < high {
            let middle = (low + high) / 2
            if start(of: middle) < frame { low = middle + 1 } else { high = middle }
        }
        return low
    }
}
