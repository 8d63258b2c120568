private import WavecrestCSignal

/// What is kept of one file so that it can be aligned with another: about 2 kB a second.
struct Fingerprint {
    let channelCount: Int
    fileprivate(set) var frameCount = 0
    /// Snippets at the sharpest attacks. They move with the sound when it is shifted or cut. A
    /// steady tone has none after its start.
    fileprivate(set) var landmarks: [Snippet] = []
    /// Snippets at the same frames in every file. The first is at frame 0.
    fileprivate(set) var probes: [Snippet] = []
    /// The snippet at the very end.
    fileprivate(set) var tail: Snippet?
}

/// Makes a `Fingerprint` from samples as they come.
///
/// An attack is the change of a sample within 0.2 ms. Unlike the peaks themselves, attacks still
/// differ from one another in music that has been limited hard. A landmark is an attack that is
/// larger than any in the 120 ms on either side of it.
struct Fingerprinter {
    /// Frames are looked at one by one only in a step that has a new largest attack.
    private static let step = 128
    /// An attack counts as larger only by this factor, so that rounding does not choose among the
    /// equal crests of a tone.
    private static let margin: Float = 1.01
    /// Dither alone gives no attack as large as this.
    private static let leastAttack: Float = 2e-4

    private var fingerprint: Fingerprint
    private let sampleRate: Int
    private let lag: Int
    private let spacing: Int
    /// The samples from `Snippet.reach` frames before `position` on.
    private var pending: [Float]
    private var position = 0
    private var nextProbe = 0
    private var attacks: [Float]
    /// The largest attack in each of the latest steps, as a ring.
    private var recent: [Float]
    /// It becomes a landmark unless a larger attack follows soon.
    private var candidate: Snippet?

    private var channelCount: Int { fingerprint.channelCount }

    init(sampleRate: Int, channelCount: Int) {
        self.sampleRate = sampleRate
        fingerprint = Fingerprint(channelCount: channelCount)
        lag = min(max(sampleRate / 5000, 1), Snippet.reach)
        // Snippets of many channels are large, so fewer are kept.
        spacing = max(sampleRate * 12 / 100, 4 * Self.step) * max(channelCount / 2, 1)
        pending = Array(repeating: 0, count: Snippet.reach * channelCount)
        attacks = Array(repeating: 0, count: Self.step * channelCount)
        recent = Array(repeating: 0, count: spacing / Self.step)
    }

    mutating func add(_ samples: [Float]) {
        fingerprint.frameCount += samples.count / channelCount
        scan(samples)
    }

    /// The fingerprint of the samples so far, as if the audio ended here.
    var finished: Fingerprint {
        var rest = self
        let silence = [Float](repeating: 0, count: (Snippet.reach + Self.step) * channelCount)
        let end = pending.count
        rest.fingerprint.tail = (pending + silence).withUnsafeBufferPointer {
            Snippet(
                frame: fingerprint.frameCount, center: $0.start + end, channelCount: channelCount)
        }
        rest.scan(silence)
        rest.keepCandidate()
        return rest.fingerprint
    }

    private mutating func scan(_ samples: [Float]) {
        // Taken out, so that the steps may change `self` while they read it.
        var all: [Float] = []
        swap(&all, &pending)
        all += samples
        let context = Snippet.reach * channelCount
        let stride = Self.step * channelCount
        let steps = max(all.count - 2 * context, 0) / stride
        all.withUnsafeBufferPointer { buffer in
            for step in 0..<steps { scanStep(buffer.start + context + step * stride) }
        }
        all.removeFirst(steps * stride)
        pending = all
    }

    private mutating func scanStep(_ samples: UnsafePointer<Float>) {
        while nextProbe < min(position + Self.step, fingerprint.frameCount) {
            fingerprint.probes.append(snippet(at: nextProbe, in: samples))
            // Dense at the start, so that a short clip has enough of them.
            nextProbe += min(max(nextProbe / 4, 64), 16 * spacing)
        }
        if let candidate, position - candidate.frame > spacing { keepCandidate() }
        wavecrest_subtract(samples, 1, samples - lag * channelCount, 1, attacks.count, &attacks)
        let largest = wavecrest_peak(attacks, attacks.count)
        let level = max(wavecrest_peak(recent, recent.count), Self.leastAttack)
        if largest > level, let frame = crest(above: level), frame < fingerprint.frameCount {
            candidate = snippet(at: frame, in: samples)
        }
        recent[position / Self.step % recent.count] = largest
        position += Self.step
    }

    /// The top of the last rise in this step that clearly passes all that came before it.
    private func crest(above earlier: Float) -> Int? {
        var level = earlier
        var crest: Int?
        for (index, attack) in attacks.enumerated() where abs(attack) > level {
            let frame = position + index / channelCount
            let isStillRising = (crest ?? candidate?.frame).map { frame - $0 <= 1 } == true
            if isStillRising || abs(attack) > level * Self.margin { crest = frame }
            level = abs(attack)
        }
        return crest
    }

    private func snippet(at frame: Int, in step: UnsafePointer<Float>) -> Snippet {
        Snippet(
            frame: frame, center: step + (frame - position) * channelCount,
            channelCount: channelCount)
    }

    private mutating func keepCandidate() {
        if let landmark = candidate.take() { fingerprint.landmarks.append(landmark) }
    }
}
