import WavecrestSystem
import WavecrestWaveform

/// The longest and widest audio that is decoded. A file is refused as soon as it is seen to pass one.
package struct DecodeLimits: Hashable, Sendable {
    /// In seconds.
    package var maxDuration: Double
    package var maxChannels: Int

    package init(maxDuration: Double = 48 * 3600, maxChannels: Int = 64) {
        self.maxDuration = maxDuration
        self.maxChannels = maxChannels
    }

    /// No limits, for audio that an earlier decode has already accepted.
    static let none = Self(maxDuration: .infinity, maxChannels: .max)
    /// A job that decodes at most this many seconds of audio is short: see `Admission`.
    static let shortDuration = 600.0

    var forShortJobs: Self {
        Self(maxDuration: min(maxDuration, Self.shortDuration), maxChannels: maxChannels)
    }

    /// The time limit for one job, even if it keeps reporting progress. It is generous, since
    /// decoding runs hundreds of times faster than the audio plays.
    var workingTime: Duration { .seconds(600 + min(maxDuration, 1e9) / 20) }

    func check(channelCount: Int) throws(DecodeError) {
        let most = min(maxChannels, AudioBounds.channelCounts.upperBound)
        guard channelCount > most else { return }
        throw DecodeError(
            .tooLong,
            "The audio has \(channelCount) channels, and the limit is \(most). "
                + "Mix it down, or raise WAVECREST_MAX_CHANNELS.")
    }

    func check(frames: Int, sampleRate: Int) throws(DecodeError) {
        guard Double(frames) / Double(sampleRate) > maxDuration || frames > AudioInfo.mostFrames
        else { return }
        let limit = Int(exactly: maxDuration).map(String.init) ?? String(maxDuration)
        throw DecodeError(
            .tooLong,
            "The audio is longer than the limit of \(limit) seconds. "
                + "Send a shorter part, or raise WAVECREST_MAX_DECODE_DURATION.")
    }
}

extension DecodeLimits: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        writer.write(maxDuration)
        writer.write(maxChannels)
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        maxDuration = try reader.read(in: 0...Double.infinity)
        maxChannels = try reader.read()
    }
}
