import WavecrestCrypto
import WavecrestOptions
import WavecrestText
import WavecrestWaveform

/// The small outlines that chat services show on a voice message.
struct VoiceNotePeaks: PeaksFormat {
    let amplitudes: Amplitudes
    /// The value of a full bar.
    let top: Float
    let count: @Sendable (Excerpt) -> Int
    var encode: @Sendable ([Int32]) -> JSON = { .string($0.map(UInt8.init(clamping:)).base64) }

    static func discord(_ options: Options) throws(OptionError) -> VoiceNotePeaks {
        VoiceNotePeaks(
            amplitudes: try Amplitudes(options), top: 255,
            count: {
                min(
                    Buckets.Width(frames: $0.info.sampleRate, parts: 10).count(
                        covering: $0.frames.count), 256)
            })
    }

    static func whatsapp(_ options: Options) throws(OptionError) -> VoiceNotePeaks {
        VoiceNotePeaks(amplitudes: try Amplitudes(options), top: 100, count: { _ in 64 })
    }

    static func matrix(_ options: Options) throws(OptionError) -> VoiceNotePeaks {
        VoiceNotePeaks(
            amplitudes: try Amplitudes(options), top: 1024, count: { _ in 100 },
            encode: { .integers($0) })
    }

    func json(of excerpt: Excerpt) async throws -> JSON {
        let buckets = Buckets(excerpt.frames, count: count(excerpt))
        let lane = try await amplitudes.measure(excerpt, buckets: buckets, blaming: "format") {
            [$0.rms()]
        }.lanes[0]
        let values = lane.map { Int32((min($0, 1) * top).rounded()) }
        return ["waveform": encode(values), "duration": .number(excerpt.duration)]
    }
}

/// A hundred values of five bits, scaled as Telegram's own apps scale them.
struct TelegramPeaks: PeaksFormat {
    func json(of excerpt: Excerpt) async throws -> JSON {
        let levels = try await excerpt.levels(
            of: Buckets(excerpt.frames, count: 100), blaming: "format")
        let peaks = levels.peaks().map { Double(Int16(sample: $0)) }
        let full = max(2500, 1.8 * peaks.reduce(0, +) / 100)
        var packed = [UInt8](repeating: 0, count: 63)
        for (index, peak) in peaks.enumerated() {
            let value = Int(min(31, peak * 31 / full))
            for bit in 0..<5 where value >> bit & 1 == 1 {
                packed[(index * 5 + bit) / 8] |= 1 << ((index * 5 + bit) % 8)
            }
        }
        return ["waveform": .string(packed.base64), "duration": .number(excerpt.duration)]
    }
}
