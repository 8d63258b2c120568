import WavecrestText

/// The limits of a published delivery spec. docs/ci.md gives the source of each.
package enum Preset: String, CaseIterable, Sendable {
    case acx
    case applePodcasts = "apple-podcasts"
    case spotify
    case ebuR128 = "ebu-r128"
    case ebuR128S1 = "ebu-r128-s1"
    case atscA85 = "atsc-a85"

    /// The loudness at which Spotify plays everything, in LUFS.
    private static let spotifyLoudness = -14.0

    /// By the name of each limit's option. `loudness` is the audio's, if it is known yet.
    func limits(atLoudness loudness: Double?) -> [String: Double] {
        switch self {
        case .acx:
            [
                "maxDuration": 7200, "minRms": -23, "maxRms": -18, "maxSamplePeak": -3,
                "maxNoiseFloor": -60, "minLeadingRoomTone": 0.5, "maxLeadingRoomTone": 5,
                "minTrailingRoomTone": 1, "maxTrailingRoomTone": 5, "sampleRate": 44100,
                "minBitRate": 192_000,
            ]
        case .applePodcasts: ["minLoudness": -17, "maxLoudness": -15, "maxTruePeak": -1]
        case .spotify: ["maxTruePeak": (loudness ?? -.infinity) > Self.spotifyLoudness ? -2 : -1]
        case .ebuR128: ["minLoudness": -23.2, "maxLoudness": -22.8, "maxTruePeak": -1]
        case .ebuR128S1:
            Self.ebuR128.limits(atLoudness: loudness)
                .merging(["maxShortTermLoudness": -18]) { $1 }
        case .atscA85: ["minLoudness": -26, "maxLoudness": -22, "maxTruePeak": -2]
        }
    }

    var needsConstantBitRate: Bool { self == .acx }

    /// What the spec asks for that a pass does not show.
    package var caveat: String {
        let unchecked =
            switch self {
            case .acx:
                "that a book's files are all mono or all stereo, its credits, stray sounds, or the "
                    + "noise of a file that has digital silence"
            case .applePodcasts: "the codec and bit rate, or the loudness before encoding"
            case .spotify: "loudness, for which Spotify publishes no tolerance"
            case .ebuR128: "loudness metadata, or a live programme, which may be 1 LU off"
            case .ebuR128S1: "loudness metadata, or the short-term loudness of a clip under 3 s"
            case .atscA85:
                "long-form content, which is measured on its dialogue: this measures the whole "
                    + "mix, with no dialogue gating. Nor does it read dialnorm"
            }
        return "The preset \(rawValue) cannot certify \(unchecked)."
    }

    /// Something worth knowing about this audio that is no failure.
    func advice(atLoudness loudness: Double?) -> String? {
        guard self == .spotify, let loudness else { return nil }
        let excess = loudness - Self.spotifyLoudness
        guard abs(excess) >= 0.05 else { return nil }
        let amount = JSON.number(abs(excess), decimals: 1).text
        return "Spotify plays at -14 LUFS, so it will turn this "
            + (excess > 0 ? "down by \(amount) dB." : "up by as much as \(amount) dB.")
    }
}
