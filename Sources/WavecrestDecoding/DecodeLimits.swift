import WavecrestSystem

/// Audio past these is refused as soon as that is known.
package struct DecodeLimits: Hashable, Sendable {
    /// In seconds.
    package var maxDuration: Double
    package var maxChannels: Int

    package init(maxDuration: Double = 48 * 3600, maxChannels: Int = 64) {
        self.maxDuration = maxDuration
        self.maxChannels = maxChannels
    }

    /// For audio that has passed the limits before.
    static let none = Self(maxDuration: .infinity, maxChannels: .max)
    /// The most seconds of audio that a job may decode and count as short.
    static let shortDuration = 600.0

    var forShortJobs: Self {
        Self(maxDuration: min(maxDuration, Self.shortDuration), maxChannels: maxChannels)
    }

    /// How long a job may take, however busy it looks. Decoding runs hundreds of times faster than
    /// the audio plays.
    var workingTime: Duration { .seconds(600 + min(maxDuration, 1e9) / 20) }

    func check(channelCount: Int) throws(DecodeError) {
        let most = min(maxChannels, AudioInfo.mostChannels)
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
