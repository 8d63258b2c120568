import WavecrestDecoding
import WavecrestFetching
import WavecrestOptions
import WavecrestSystem
import WavecrestViews

/// A file, a URL or `-` on the command line, as one input of a view.
struct Operand: Sendable {
    /// As it was typed, or the path of a file in a folder that was.
    var text: String
    let input: Input
    let tracks: TrackSelection
    var isFromFolder = false

    var isStandardInput: Bool { text == "-" }
    var isURL: Bool { text.drop(while: \.isLetter).hasPrefix("://") }

    /// As messages and reports show it. A URL loses its credentials and its query.
    var name: String { isURL ? (try? AudioURL(text))?.redacted ?? "URL" : text.readableFileName }

    var isFolder: Bool { !isStandardInput && !isURL && AudioFolder.exists(text) }

    /// The file at `path` within this folder.
    func appending(_ path: String) -> Operand {
        var file = self
        file.text = AudioFolder.path(of: path, in: text)
        file.isFromFolder = true
        return file
    }

    /// The audio files in it if it is a folder, and else itself.
    fileprivate func files() throws -> [Operand] {
        guard isFolder else { return [self] }
        let paths = try AudioFolder.files(in: text)
        guard !paths.isEmpty else { throw AudioFolder.noAudio(in: [text]) }
        return paths.map(appending)
    }
}

extension View {
    /// What follows the command's name in the help.
    var operandsHelp: String {
        if inputs.count > 1 { return inputs.map { $0.name.uppercased() }.joined(separator: " ") }
        return takesManyFiles ? "FILE|FOLDER|URL|- …" : "FILE|URL|-"
    }

    var trackOptions: [OptionSpec] { inputs.map(\.trackOption.spec) }

    /// One operand for each input, or any number for a view that takes many files. For such a
    /// view, a folder stands for the audio files in it.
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
        let operands = try texts.enumerated().map { index, text in
            let input = inputs.count > 1 ? inputs[index] : inputs[0]
            return Operand(
                text: text, input: input, tracks: try options.value(input.trackOption) ?? .default)
        }
        return takesManyFiles ? try operands.flatMap { try $0.files() } : operands
    }
}
