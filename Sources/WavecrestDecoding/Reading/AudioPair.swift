import WavecrestSignal
import WavecrestSystem
import WavecrestWaveform

/// Decodes two files side by side, each in order on a thread of its own, in one format.
///
/// That format has the lower of the two rates. If the channel counts differ, it is mono.
final class AudioPair {
    /// What a pass found out about one file.
    struct Side {
        let info: AudioInfo
        let balance: Balance
    }

    /// A file turned out to gain channels partway, so what has been read of it is of no use.
    struct ChannelsChanged: Error {}

    private let sources: [AudioSource]
    private var known: [AudioInfo?]
    /// OLD and NEW. Empty until a pass has been made.
    private(set) var sides: [Side] = []
    /// Whether the rates differ. It is known once a pass has begun.
    private(set) var resamples = false

    init(old: AudioSource, new: AudioSource, known: [AudioInfo?]) {
        sources = [old, new]
        self.known = known
    }

    /// Makes one pass. `body` must read both files to their ends.
    func play(
        _ body: (StreamFormat, _ old: @escaping BlockSource, _ new: @escaping BlockSource) -> Void
    )
        throws
    {
        let feeds = zip(sources, known).map { Feed($0, known: $1, measures: sides.isEmpty) }
        let threads = feeds.enumerated().compactMap { try? SystemThread(number: $0, $1.decode) }
        let formats = threads.count == feeds.count ? feeds.compactMap { $0.formats.take() } : []
        let common = formats.count == feeds.count ? Self.common(formats[0], formats[1]) : nil
        resamples = Set(formats.map(\.sampleRate)).count > 1
        for feed in feeds { feed.targets.put(common) }
        if let common { body(common, feeds[0].blocks.take, feeds[1].blocks.take) }
        for thread in threads { thread.join() }

        for (name, feed) in zip(["OLD", "NEW"], feeds) {
            guard let failure = feed.failure, !(failure is Feed.Abandoned) else { continue }
            if failure is ChannelsChanged { known = try sources.map { try $0.info() } }
            throw (failure as? DecodeError)?.concerning(name) ?? failure
        }
        guard common != nil else { throw DecodeError.cannotStart(.wouldBlock) }
        known = feeds.map(\.info)
        if sides.isEmpty { sides = feeds.compactMap(\.side) }
    }

    private static func common(_ old: StreamFormat, _ new: StreamFormat) -> StreamFormat {
        StreamFormat(
            sampleRate: min(old.sampleRate, new.sampleRate),
            channelCount: old.channelCount == new.channelCount ? old.channelCount : 1)
    }
}

/// One file's thread. It tells its format, waits for the common one, and then hands over blocks.
private final class Feed: SampleSink {
    /// The other file could not be opened.
    struct Abandoned: Error {}

    let formats = Handover<StreamFormat>(capacity: 2)
    let targets = Handover<StreamFormat>(capacity: 1)
    let blocks = Handover<[Float]>(capacity: 32)
    private(set) var info: AudioInfo?
    private(set) var side: AudioPair.Side?
    private(set) var failure: (any Error)?

    private let source: AudioSource
    private let measures: Bool
    private var format: StreamFormat?
    private var mixesDown = false
    private var resampler: Soxr?
    private var meter: BalanceMeter?
    /// Decoding may start again in a safer way. The samples that it repeats are passed over.
    private var samplesRead = 0
    private var samplesToSkip = 0

    init(_ source: AudioSource, known: AudioInfo?, measures: Bool) {
        self.source = source
        self.measures = measures
        info = known
    }

    func decode() {
        do {
            let found = try source.read(known: info) { shape in
                try begin(shape)
                // A remux of AAC may have its cuts at other packets, and so would get other noise.
                return [SinkRange(AudioShape.everything, self, needsOneDecoder: true)]
            }.info
            if let rest = resampler?.convert(nil) { blocks.put(rest) }
            info = found
            side = meter.map { AudioPair.Side(info: found, balance: $0.finish()) }
        } catch {
            failure = error
        }
        formats.put(nil)
        blocks.put(nil)
    }

    func append(_ all: UnsafeBufferPointer<Float>) {
        let skipped = min(samplesToSkip, all.count)
        samplesToSkip -= skipped
        guard let format, skipped < all.count else { return }
        let samples = UnsafeBufferPointer(rebasing: all[skipped...])
        samplesRead += samples.count
        meter?.append(samples)
        let width = format.channelCount
        let block =
            mixesDown
            ? (0..<samples.count / width).map {
                samples[$0 * width..<($0 + 1) * width].reduce(0, +) / Float(width)
            } : Array(samples)
        blocks.put(block.withUnsafeBufferPointer { resampler?.convert($0) } ?? block)
    }

    private func begin(_ shape: AudioShape) throws {
        let own = StreamFormat(sampleRate: shape.sampleRate, channelCount: shape.channelCount)
        samplesToSkip = samplesRead
        guard format == nil else {
            if format != own { throw AudioPair.ChannelsChanged() }
            return
        }
        format = own
        formats.put(own)
        guard let target = targets.take() else { throw Abandoned() }
        mixesDown = target.channelCount != own.channelCount
        if target.sampleRate != own.sampleRate {
            try source.loadOtherLibraries()
            resampler = try Soxr(
                from: own.sampleRate, to: target.sampleRate, channelCount: target.channelCount)
        }
        guard measures else { return }
        meter = BalanceMeter(
            sampleRate: own.sampleRate, comparedAt: target.sampleRate,
            channels: AnalysisJob.roles(of: shape.layout))
    }
}
