import WavecrestAdmission
import WavecrestSignal
import WavecrestSystem

/// Compares the inputs "old" and "new".
package struct DiffJob: Job {
    package struct Output: Sendable {
        package let old: AudioInfo
        package let new: AudioInfo
        package let oldBalance: Balance
        package let newBalance: Balance
        package let comparison: Comparison
    }

    package static let name = "DiffJob"

    private static let mayHoldOpus: Set<FileFormat?> = [.webm, .matroska, .mp4, .m4a, .mpegts]

    private let settings: ComparisonSettings
    /// What earlier decodes found, if there were any.
    private let old: AudioInfo?
    private let new: AudioInfo?

    package init(_ settings: ComparisonSettings, old: AudioInfo?, new: AudioInfo?) {
        self.settings = settings
        self.old = old
        self.new = new
    }

    /// There may be a second pass. Memory goes to the first seconds of both, and to fingerprints.
    package func cost(ofBytes size: Int) -> Cost {
        let seconds = (old?.duration ?? 0) + (new?.duration ?? 0)
        return .decoding(bytes: 2 * size)
            + Cost(seconds: seconds / 1000, memory: 20_000_000 + Int(min(seconds, 1e6)) * 4000)
    }

    package func run(on sources: AudioSources) throws -> Output {
        var inputs = try [sources["old"], sources["new"]]
        var known = [old, new]
        // libopus and FFmpeg's own decoder differ slightly, and Opus outside Ogg goes to FFmpeg.
        let formats = inputs.map { Survey.stream(after: 0, in: $0.scanner)?.format }
        for side in 0...1
        where formats[side] == .opus && Self.mayHoldOpus.contains(formats[1 - side]) {
            inputs[side] = inputs[side].throughFFmpeg
            known[side] = nil
        }
        let pair = AudioPair(old: inputs[0], new: inputs[1], known: known)
        do {
            return try compare(pair)
        } catch is AudioPair.ChannelsChanged {
            return try compare(pair)
        }
    }

    private func compare(_ pair: AudioPair) throws -> Output {
        var comparer: Comparer?
        while true {
            try pair.play { format, old, new in
                comparer =
                    comparer
                    ?? Comparer(
                        settings, sampleRate: format.sampleRate, channelCount: format.channelCount,
                        isResampled: pair.resamples)
                comparer?.read(old: old, new: new)
            }
            guard let comparison = comparer?.result else { continue }
            return Output(
                old: pair.sides[0].info, new: pair.sides[1].info,
                oldBalance: pair.sides[0].balance, newBalance: pair.sides[1].balance,
                comparison: comparison)
        }
    }

    package func accepts(_ output: Output) -> Bool {
        // Opus may have gone to another decoder than before, which has another rate.
        zip([old, new], [output.old, output.new]).allSatisfy { known, found in
            known == nil || known == found || known?.format == FileFormat.opus.rawValue
        }
    }

    package func write(to writer: inout ByteWriter) {
        settings.write(to: &writer)
        writer.write(optional: old)
        writer.write(optional: new)
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        settings = try ComparisonSettings(from: &reader)
        old = try reader.readOptional()
        new = try reader.readOptional()
    }
}

extension DiffJob.Output: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        old.write(to: &writer)
        new.write(to: &writer)
        oldBalance.write(to: &writer)
        newBalance.write(to: &writer)
        comparison.write(to: &writer)
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        old = try AudioInfo(from: &reader)
        new = try AudioInfo(from: &reader)
        oldBalance = try Balance(from: &reader)
        newBalance = try Balance(from: &reader)
        comparison = try Comparison(from: &reader)
    }
}
