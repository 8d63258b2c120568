import Glibc
import WavecrestSystem

/// Thirty seconds of music made in code, with quiet and loud parts so that there is much to see.
struct DemoAudio {
    static let id = "demo"

    private static let rate = 44100
    private static let frames = 30 * rate
    /// Fourteen bars of eight steps fill the time.
    private static let step = frames / (14 * 8)
    /// How loud each bar is. Drums play in the louder ones.
    private static let dynamics = [
        0.3, 0.45, 0.6, 0.8, 0.85, 1, 0.35, 0.25, 0.55, 0.9, 1, 1, 0.6, 0.3,
    ]
    /// A minor, F, C and G, in semitones from the A at 220 Hz.
    private static let chords = [[0, 3, 7, 12], [-4, 0, 3, 8], [3, 7, 10, 15], [-2, 2, 5, 10]]

    private var samples = [Double](repeating: 0, count: 2 * frames)
    private var noise: UInt32 = 1

    /// The piece as a 16-bit stereo WAV file.
    static func file() throws -> FileDescriptor {
        var piece = DemoAudio()
        for (bar, level) in dynamics.enumerated() { piece.play(bar: bar, level: level) }
        let integers = piece.samples.map { Int16(tanh($0) * 29000) }
        var header = ByteWriter()
        func tag(_ text: String) { for byte in text.utf8 { header.write(byte) } }
        func fields(_ values: Int...) { for value in values { header.write(UInt32(value)) } }
        tag("RIFF")
        fields(36 + 4 * frames)
        tag("WAVEfmt ")
        // Pairs of 16-bit fields: PCM in 2 channels; 4 bytes a frame and 16 bits a sample.
        fields(16, 1 | 2 << 16, rate, 4 * rate, 4 | 16 << 16)
        tag("data")
        fields(4 * frames)
        return try .inMemory(header.bytes + integers.withUnsafeBytes(Array.init))
    }

    private mutating func play(bar: Int, level: Double) {
        let chord = Self.chords[bar % 4].map { 220 * exp2(Double($0) / 12) }
        let isLast = bar == Self.dynamics.count - 1
        for (index, note) in [0, 2, 1, 3, 2, 1, 3, 2].prefix(isLast ? 4 : 8).enumerated() {
            let start = (bar * 8 + index) * Self.step
            let pitch = 2 * .pi * chord[note]
            let accent = index % 3 == 0 ? 0.42 : 0.26
            add(
                at: start, seconds: 0.8, decay: 6, gain: level * accent,
                pan: 0.2 + 0.2 * Double(note)
            ) {
                sin(2 * pitch * $0 + 2.5 * exp(-9 * $0) * sin(4 * pitch * $0))
            }
            if index % 4 == 0 && level > 0.4 {
                add(at: start, seconds: 1.2, decay: 2.5, gain: level * 0.5) {
                    sin(.pi / 2 * chord[0] * $0)
                }
            }
            if level > 0.7 { drum(at: start, step: index, level: level) }
        }
    }

    private mutating func drum(at start: Int, step: Int, level: Double) {
        if step % 4 == 0 {
            return add(at: start, seconds: 0.3, decay: 14, gain: level) {
                sin(300 * $0 - 22 * exp(-30 * $0) + 22)
            }
        }
        let isSnare = step % 2 == 0
        var state = noise
        add(
            at: start, seconds: 0.25, decay: isSnare ? 18 : 60, gain: level * (isSnare ? 0.7 : 0.25)
        ) { _ in
            state = state &* 1_664_525 &+ 1_013_904_223
            return Double(Int32(bitPattern: state)) / Double(Int32.max)
        }
        noise = state
    }

    /// Mixes in a sound that dies away. `wave` takes the time since it began.
    private mutating func add(
        at start: Int, seconds: Double, decay: Double, gain: Double, pan: Double = 0.5,
        wave: (Double) -> Double
    ) {
        let end = min(start + Int(seconds * Double(Self.rate)), Self.frames)
        let fall = exp(-decay / Double(Self.rate))
        var frame = start
        var envelope = gain
        while frame < end {
            // Both ends are ramped, since a step would click.
            let ramp = fmin(1, fmin(Double(frame - start) / 100, Double(end - frame) / 2000))
            let value = wave(Double(frame - start) / Double(Self.rate)) * envelope * ramp
            samples[2 * frame] += value * (1 - pan)
            samples[2 * frame + 1] += value * pan
            frame += 1
            envelope *= fall
        }
    }
}
