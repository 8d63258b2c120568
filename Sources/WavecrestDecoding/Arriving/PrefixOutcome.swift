import WavecrestSystem
import WavecrestWaveform

/// What a `PrefixJob` found.
enum PrefixOutcome: Sendable {
    /// Nothing can be decoded until more has arrived.
    case nothingYet
    /// The file is an MP4 whose index has not come, and can only lie at this offset or after.
    case needsIndex(at: Int)
    case step(PrefixStep)
}

/// The levels that one `PrefixJob` measured.
struct PrefixStep: Sendable {
    enum Kind: String, Sendable {
        /// Whole cells of the `Grid`, which the final summary can take over.
        case cells
        /// Less than a cell, which a later step measures again.
        case tail
        /// All that has arrived, because the file cannot be decoded from its middle.
        case fromStart
    }

    /// The format, and the faults of these parts. Its length is not that of the audio.
    let info: AudioInfo
    /// The likely length of the whole audio.
    let expectedFrames: Int?
    let parts: [SummaryPart]
    let kind: Kind
    /// Whether another whole cell has arrived already.
    let hasMore: Bool
}

extension PrefixOutcome: ByteCodable {
    func write(to writer: inout ByteWriter) {
        switch self {
        case .nothingYet: writer.write(UInt8(0))
        case .needsIndex(let offset):
            writer.write(UInt8(1))
            writer.write(offset)
        case .step(let step):
            writer.write(UInt8(2))
            step.info.write(to: &writer)
            writer.write(step.expectedFrames ?? 0)
            writer.write(list: step.parts)
            writer.write(step.kind.rawValue)
            writer.write(step.hasMore)
        }
    }

    init(from reader: inout ByteReader) throws(MalformedBytes) {
        switch try reader.read(in: UInt8(0)...2) {
        case 0: self = .nothingYet
        case 1: self = .needsIndex(at: try reader.read(in: 0...Int.max))
        default:
            let info = try AudioInfo(from: &reader)
            let expected = try reader.read(in: 0...AudioInfo.mostFrames)
            self = .step(
                PrefixStep(
                    info: info, expectedFrames: expected > 0 ? expected : nil,
                    parts: try reader.readList(atMost: 64), kind: try reader.readName(),
                    hasMore: try reader.readFlag()))
        }
    }
}
