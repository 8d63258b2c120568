import WavecrestDecoding
import WavecrestSchemas
import WavecrestText

/// The typed result of a JSON view.
package protocol ViewResult: JSONEncodable {
    /// The faults found in the audio. Commands print them even where the JSON has no place for
    /// them.
    var warnings: [AudioWarning] { get }
}

/// What running a plan gave.
package struct Output: Sendable {
    private enum Content {
        case file([UInt8])
        case result(any ViewResult)
    }

    private let content: Content
    package let warnings: [AudioWarning]
    /// Why the audio failed a check, or nil if it passed or was not checked.
    package let failure: String?

    /// The bytes of a picture or of another file format.
    package init(_ bytes: [UInt8], warnings: [AudioWarning] = []) {
        content = .file(bytes)
        self.warnings = warnings
        failure = nil
    }

    package init(_ result: some ViewResult, failure: String? = nil) {
        content = .result(result)
        warnings = result.warnings
        self.failure = failure
    }

    /// Nil unless this is the output of a JSON view.
    package var result: (any ViewResult)? {
        if case .result(let result) = content { result } else { nil }
    }

    /// What is sent or written. A result is encoded on each use, so keep the bytes.
    package var bytes: [UInt8] {
        switch content {
        case .file(let bytes): bytes
        case .result(let result): result.json.bytes
        }
    }
}
