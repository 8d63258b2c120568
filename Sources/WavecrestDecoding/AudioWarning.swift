/// Something that was wrong with a file, but did not stop it from being decoded.
public struct AudioWarning: Hashable, Sendable {
    package enum Code: String, CaseIterable, Sendable {
        case truncated
        case formatChanged = "format-changed"
        case nonFiniteSamples = "non-finite-samples"
        case decodeErrors = "decode-errors"
        case timestampsJump = "timestamps-jump"
    }

    package let code: Code

    /// A stable name, such as "truncated". docs/formats.md lists them.
    public var name: String { code.rawValue }

    /// The cause and the remedy, for people to read.
    public var message: String {
        switch code {
        case .truncated:
            "The file is cut short, so the end of its audio is missing. "
                + "Download or export it again."
        case .formatChanged:
            "The sample rate or the number of channels changes partway. "
                + "The audio was measured at the first rate, with the most channels."
        case .nonFiniteSamples:
            "Some samples are infinite or not numbers, and were counted as silence."
        case .decodeErrors:
            "Parts of the file are damaged and were skipped, so later sounds may appear early. "
                + "Download or export it again."
        case .timestampsJump:
            "The file's clock is reset or jumps far ahead, as where broadcasts are joined. "
                + "The jump was closed up, so later times may differ from a player's."
        }
    }
}

/// The warnings that have been found so far in a file.
typealias Faults = Set<AudioWarning.Code>
