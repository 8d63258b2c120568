import WavecrestOptions
import WavecrestSchemas

/// Something that can be asked for by name, with options: a view, or the decorative wave.
///
/// Its table of options drives the query parser, the command's flags, the help and the API
/// description alike.
package protocol Offering: Sendable {
    /// The last segment of its path, such as `peaks.dat`.
    var name: String { get }
    /// One sentence for the help and the API description.
    var purpose: String { get }
    var mediaType: String { get }
    /// Make it a computed property, so that a command does not build the tables of all views.
    var options: [OptionSpec] { get }
}

/// One way to look at audio. A view that answers in JSON conforms to `JSONView` instead.
package protocol View: Offering {
    /// The audio that it reads, in the order of the command's operands. Default `[.audio]`.
    var inputs: [Input] { get }
    /// The shape of its JSON, or nil if it answers in another format.
    var resultSchema: Schema? { get }
    /// Whether its output can have a `failure`, as that of `check` can. Default false.
    var canFail: Bool { get }
    /// Whether its plan has `renderPrecomputed`, for the API description. Default false.
    var takesPrecomputed: Bool { get }
    /// Whether it can show a `PartialAudio`, and so takes `wait` and `live`. Such a view reads the
    /// summary, so its command starts on that while a pipe is still being read. Default false.
    var takesPartialAudio: Bool { get }
    /// Whether its command takes any number of files and prints a list. Default false.
    var takesManyFiles: Bool { get }
    /// Whether a caller could work out the samples from its replies, as by comparing audio with
    /// guesses at it. The server then guards it more closely than the source. Default false.
    var revealsSamples: Bool { get }
    /// The sentence in the help for the command of its family. Default `purpose`.
    var commandPurpose: String { get }

    /// Reads and checks the options. This runs before any audio is received, and must be quick.
    ///
    /// Read only the options that will have an effect. The caller refuses any that were given but
    /// not read, such as `bits` with `format=native`.
    func plan(_ options: Options) throws(OptionError) -> Plan
}

extension View {
    package var inputs: [Input] { [.audio] }
    package var resultSchema: Schema? { nil }
    package var canFail: Bool { false }
    package var takesPrecomputed: Bool { false }
    package var takesPartialAudio: Bool { false }
    package var takesManyFiles: Bool { false }
    package var revealsSamples: Bool { false }
    package var commandPurpose: String { purpose }
}

/// A view's name without its extension: `peaks` for `peaks`, `peaks.dat` and `peaks.events`.
package func family(ofView name: String) -> String { String(name.prefix { $0 != "." }) }
