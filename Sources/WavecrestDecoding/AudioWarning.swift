/// Something that was wrong with a file, but did not stop it from being decoded.
package struct AudioWarning: Hashable, Sendable {
    package enum Code: String, CaseIterable, Sendable {
        case truncated
        case formatChanged = "format-changed"
        case nonFiniteSamples = "non-finite-samples"
        case decodeErrors = "decode-errors"
    }

    package let code: Code

    package var message: String {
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
        }
    }
}

typealias Faults = Set<AudioWarning.Code>
