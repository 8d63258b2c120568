import Synchronization
import WavecrestSystem
import WavecrestWaveform

/// Passes over one seekable stream, run side by side.
struct Segments {
    /// Keeps a few frames, to compare with another pass's.
    private final class Witness: SampleSink {
        var samples: [Float] = []

        func append(_ block: UnsafeBufferPointer<Float>) { samples += block }

        func agrees(with other: Witness) -> Bool {
            samples.count == other.samples.count
                && zip(samples, other.samples).allSatisfy { abs($0 - $1) <= 0x1p-11 }
        }
    }

    private let passes: [Pass]
    private var seams: [(Witness, Witness)] = []

    init(_ passes: [Pass]) {
        self.passes = passes.sorted { $0.frames.lowerBound < $1.frames.lowerBound }
    }

    /// Lets each pass run on into the next, which shows whether that one's seek landed true.
    mutating func checkSeams() {
        for (earlier, later) in zip(passes, passes.dropFirst()) {
            let seam = later.frames.lowerBound..<later.frames.lowerBound + 1024
            let witnesses = (Witness(), Witness())
            earlier.add(witnesses.0, for: seam)
            later.add(witnesses.1, for: seam)
            seams.append(witnesses)
        }
    }

    /// `first` serves one pass, and `open` gives the others their decoders.
    func run(threads: Int, first: Chain, open: @escaping () throws -> Chain) throws {
        let state = Mutex<(next: Int, failure: (any Error)?)>((0, nil))
        func take() -> Int? {
            state.withLock { state in
                defer { state.next += 1 }
                return state.failure == nil && state.next < passes.count ? state.next : nil
            }
        }
        func work() {
            do {
                while let index = take() { try passes[index].run(index == 0 ? first : open()) }
            } catch {
                state.withLock { $0.failure = $0.failure ?? error }
            }
        }
        let helpers = (0..<min(threads, passes.count)).dropFirst().compactMap {
            try? SystemThread(number: $0, work)
        }
        work()
        for helper in helpers { helper.join() }
        if let failure = state.withLock({ $0.failure }) { throw failure }
        guard seams.allSatisfy({ $0.agrees(with: $1) }) else { throw Setback.seekingFailed }
    }
}
