import Glibc

/// Interleaved samples that are shaped like speech or a played instrument: notes of many pitches,
/// lengths and levels, with overtones, breath and pauses, over a noise floor. No part repeats.
package func lifelike(seed: Int, seconds: Double, sampleRate: Int = 16000, channelCount: Int = 1)
    -> [Float]
{
    var random = SeededRandom(seed: seed)
    func noise() -> Double { Double(Int32(truncatingIfNeeded: random.next())) / 0x1p31 }
    let rate = Double(sampleRate)
    var samples: [Float] = []
    let count = Int(seconds * rate) * channelCount
    while samples.count < count {
        let length = Double.random(in: 0.12...0.45, using: &random)
        let pause = Double.random(in: 0...1, using: &random) < 0.2 ? 0.25 : 0
        let turn = 2 * .pi * Double.random(in: 90...600, using: &random) / rate
        let level = Double.random(in: 0.04...0.2, using: &random)
        let pans = (0..<channelCount).map { _ in Double.random(in: 0.3...1, using: &random) }
        var frame = 0.0
        while frame < (length + pause) * rate {
            let share = min(frame / rate / length, 1)
            let tone =
                sin(turn * frame) + 0.6 * sin(2.01 * turn * frame) + 0.3 * sin(5 * turn * frame)
            let sound = level * min(20 * share, 1 - share) * (tone + 0.1 * noise())
            for pan in pans { samples.append(Float(pan * sound + 0.0005 * noise())) }
            frame += 1
        }
    }
    return Array(samples.prefix(count))
}
