import Synchronization
import WavecrestSystem
import WavecrestWaveform

/// Decodes the segments of one seekable stream on several threads.
struct ParallelSegments {
    /// Keeps the frames of a seam, where two segments overlap, so that they can be compared.
    private final class SeamRecorder: SampleSink {
        var samples: [Float] = []

        func append(_ block: UnsafeBufferPointer<Float>) { samples += block }

        func agrees(with other: SeamRecorder) -> Bool {
            samples.count == other.samples.count
                && zip(samples, other.samples).allSatisfy { abs($0 - $1) <= 0x1p-11 }
        }
    }

    static let seamFrames = 1024

    private let segments: [Segment]
    private var seams: [(SeamRecorder, SeamRecorder)] = []

    init(_ segments: [Segment]) {
        self.segments = segments.sorted { $0.frames.lowerBound < $1.frames.lowerBound }
    }

    /// Makes each segment run `seamFrames` into the next. If the two then disagree, the later one
    /// did not start where it should have, and `run` throws `Restart.seekingFailed`.
    mutating func checkSeams() {
        // A job may leave out the frames between two segments.
        let neighbours = zip(segments, segments.dropFirst()).filter {
            $0.frames.upperBound >= $1.frames.lowerBound
        }
        for (earlier, later) in neighbours {
            let seam = later.frames.lowerBound..<later.frames.lowerBound + Self.seamFrames
            let recorders = (SeamRecorder(), SeamRecorder())
            earlier.add(recorders.0, for: seam)
            later.add(recorders.1, for: seam)
            seams.append(recorders)
        }
    }

    /// `first` is the decoder that the first segment begins with, and `open` gives all the others.
    func run(threads: Int, first: StreamSequence, open: @escaping () throws -> StreamSequence)
        throws
    {
        let state = Mutex<(next: Int, failure: (any Error)?)>((0, nil))
        func take() -> Int? {
            state.withLock { state in
                defer { state.next += 1 }
                return state.failure == nil && state.next < segments.count ? state.next : nil
            }
        }
        func work() {
            do {
                while let index = take() {
                    var unused = index == 0 ? first : nil
                    try segments[index].run { try unused.take() ?? open() }
                }
            } catch {
                state.withLock { $0.failure = $0.failure ?? error }
            }
        }
        let helpers = (0..<min(threads, segments.count)).dropFirst().compactMap {
            try? SystemThread(number: $0, work)
        }
        work()
        for helper in helpers { helper.join() }
        if let failure = state.withLock({ $0.failure }) { throw failure }
        guard seams.allSatisfy({ $0.agrees(with: $1) }) else { throw Restart.seekingFailed }
    }
}
