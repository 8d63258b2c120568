import WavecrestDecoding
import WavecrestFetching
import WavecrestOptions
import WavecrestViews

/// A file, a URL or `-` on the command line, as one input of a view.
struct Operand: Sendable {
    /// As it was typed.
    let text: String
    let input: Input
    let tracks: TrackSelection

    var isStandardInput: Bool { text == "-" }
    var isURL: Bool { text.drop(while: \.isLetter).hasPrefix("://") }

    /// As messages and reports show it. A URL loses its credentials and its query.
    var name: String { isURL ? (try? AudioURL(text))?.redacted ?? "URL" : text }
}

extension View {
    /// What follows the command's name in the help.
    var operandsHelp: String {
        if inputs.count > 1 { return inputs.map { $0.name.uppercased() }.joined(separator: " ") }
        return takesManyFiles ? "FILE|URL|- …" : "FILE|URL|-"
    }

    var trackOptions: [OptionSpec] { inputs.map(\.trackOption.spec) }

    /// One operand for each input, or any number for a view that takes many files.
    func operands(in arguments: Arguments, options: Options) throws -> [Operand] {
        let texts = arguments.operands
        if inputs.count > 1 {
            guard texts.count == inputs.count else {
                throw Failure.usage(
                    "Give \(inputs.count) files or URLs (\(operandsHelp)), not \(texts.count).")
            }
        } else if !takesManyFiles || texts.isEmpty {
            _ = try arguments.operand("file or URL")
        }
        guard texts.count(where: { $0 == "-" }) < 2 else {
            throw Failure.usage("Standard input can be read only once. Give - once.")
        }
        return try texts.enumerated().map { index, text in
            let input = inputs.count > 1 ? inputs[index] : inputs[0]
            return Operand(
                text: text, input: input, tracks: try options.value(input.trackOption) ?? .default)
        }
    }
}
