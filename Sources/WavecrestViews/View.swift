import WavecrestDecoding
import WavecrestOptions

/// Something that can be asked for by name, with options. Its table of options drives the query
/// parser, the command's flags, the help and the API description alike.
package protocol Offering: Sendable {
    /// The last segment of its path, such as `peaks.dat`.
    var name: String { get }
    /// One sentence for the help and the API description.
    var purpose: String { get }
    var mediaType: String { get }
    var options: [OptionSpec] { get }
}

/// One way to look at audio.
package protocol View: Offering {
    /// Reads the options that apply and no others, since one that is left unread is refused.
    /// It runs before any audio is received, and must be quick.
    func plan(_ options: Options) throws(OptionError) -> Plan
}

/// A view with its options settled.
package struct Plan: Sendable {
    package let render: @Sendable (any Audio) async throws -> Output
    /// Set by views that can also work from a body of precomputed amplitudes.
    package let renderPrecomputed: (@Sendable ([UInt8]) throws -> Output)?

    package init(_ render: @escaping @Sendable (any Audio) async throws -> Output) {
        (self.render, renderPrecomputed) = (render, nil)
    }

    package init(
        render: @escaping @Sendable (any Audio) async throws -> Output,
        renderPrecomputed: @escaping @Sendable ([UInt8]) throws -> Output
    ) {
        (self.render, self.renderPrecomputed) = (render, renderPrecomputed)
    }
}

package struct Output: Sendable {
    package var bytes: [UInt8]
    package var warnings: [AudioWarning]
    /// Why the audio failed a check. The bytes are then the JSON object that says how.
    package var failure: String?

    package init(_ bytes: [UInt8], warnings: [AudioWarning] = [], failure: String? = nil) {
        (self.bytes, self.warnings, self.failure) = (bytes, warnings, failure)
    }
}
