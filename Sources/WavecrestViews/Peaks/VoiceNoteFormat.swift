import WavecrestCrypto
import WavecrestOptions
import WavecrestSchemas
import WavecrestWaveform

/// The small outlines that chat services show on a voice message.
struct VoiceNoteFormat: PeaksFormat {
    let amplitudes: Amplitudes
    /// The value of a full bar.
    let top: Float
    /// The number of bars.
    let count: @Sendable (Excerpt) -> Int
    var pack: @Sendable ([Int32]) -> VoiceNotePeaks.Waveform = {
        .bytes($0.map(UInt8.init(clamping:)))
    }

    static func discord(_ options: Options) throws(OptionError) -> VoiceNoteFormat {
        VoiceNoteFormat(
            amplitudes: try Amplitudes(options), top: 255,
            count: {
                min(
                    Buckets.Width(frames: $0.info.sampleRate, parts: 10).count(
                        covering: $0.frames.count), 256)
            })
    }

    static func whatsapp(_ options: Options) throws(OptionError) -> VoiceNoteFormat {
        VoiceNoteFormat(amplitudes: try Amplitudes(options), top: 100, count: { _ in 64 })
    }

    static func matrix(_ options: Options) throws(OptionError) -> VoiceNoteFormat {
        VoiceNoteFormat(
            amplitudes: try Amplitudes(options), top: 1024, count: { _ in 100 },
            pack: { .numbers($0) })
    }

    func peaks(of excerpt: Excerpt) async throws -> Peaks.Shape {
        let buckets = Buckets(excerpt.frames, count: count(excerpt))
        let lane = try await amplitudes.measure(excerpt, buckets: buckets, blaming: "format") {
            [$0.rms()]
        }.lanes[0]
        let values = lane.map { Int32((min($0, 1) * top).rounded()) }
        return .voiceNote(VoiceNotePeaks(waveform: pack(values), duration: excerpt.duration))
    }
}

/// A hundred values of five bits, scaled as Telegram's own apps scale them.
struct TelegramFormat: PeaksFormat {
    func peaks(of excerpt: Excerpt) async throws -> Peaks.Shape {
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
        return .voiceNote(VoiceNotePeaks(waveform: .bytes(packed), duration: excerpt.duration))
    }
}

struct VoiceNotePeaks: JSONObject {
    enum Waveform {
        /// Written as base64.
        case bytes([UInt8])
        case numbers([Int32])
    }

    let waveform: Waveform
    let duration: Double

    static let schemaName = "VoiceNotePeaks"
    static let members: [Member<Self>] = [
        Member("waveform", waveformEncoding, \.waveform),
        Member("duration", .number, \.duration),
    ]

    private static let waveformEncoding = Encoding<Waveform>.anyOf([
        .init(.string) { if case .bytes(let bytes) = $0 { bytes.base64 } else { nil } },
        .init(.integers) { if case .numbers(let numbers) = $0 { numbers } else { nil } },
    ])
}
