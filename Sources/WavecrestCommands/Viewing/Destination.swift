import Glibc
import WavecrestOptions
import WavecrestSystem
import WavecrestText
import WavecrestViews

/// Where a command's result goes.
struct Destination: Sendable {
    private static let outputOption = Option(
        "output", .word("FILE", spaces: true),
        "Where to write. Its extension picks the form. Default standard output.")

    /// Nil for standard output.
    let path: String?

    static func options(forms: [String]) -> [OptionSpec] {
        [outputOption.spec] + (forms.count > 1 ? [formOption(forms).spec] : [])
    }

    private static func formOption(_ forms: [String]) -> Option<Int> {
        Option(
            "outputFormat", .choice(forms.enumerated().map { ($1, $0) }),
            "The form, where no extension says it. Default \(forms[0]).")
    }

    init(_ options: Options) throws {
        self.init(path: try options.value(Self.outputOption) ?? "-")
    }

    /// `-` is standard output.
    init(path: String) { self.path = path == "-" ? nil : path }

    var folder: String {
        guard let path, let slash = path.lastIndex(of: "/") else { return "." }
        return String(path[...slash])
    }

    /// Empty if there is none.
    var fileExtension: String {
        let parts = path?.split(separator: "/").last?.split(separator: ".") ?? []
        return parts.count > 1 ? parts[parts.count - 1].lowercased() : ""
    }

    /// The index of the form that is wanted.
    func choice(among forms: [String], _ options: Options) throws -> Int {
        try options.value(Self.formOption(forms)) ?? index(among: forms) ?? 0
    }

    /// Which of `forms` the extension is. Nil if there is none; any other is refused.
    func index(among forms: [String]) throws -> Int? {
        if fileExtension.isEmpty { return nil }
        if let index = forms.firstIndex(of: fileExtension) { return index }
        throw Failure.usage(
            "This cannot be written as \(quoted("." + fileExtension)). End the name in \(forms.map { ".\($0)" }.joined(separator: " or "))."
        )
    }

    /// Call this before the work. It refuses binary output to a terminal, a folder that does not
    /// exist, and a path that is also one of the `inputs`.
    func check(isText: Bool, inputs: [String]) throws {
        guard let path else {
            if !isText && Terminal.showsOutput {
                throw Failure.usage("This form is not text. Name a file with -o, or pipe it.")
            }
            return
        }
        guard Files.status(folder)?.isDirectory == true else {
            throw Failure.usage("There is no folder \(quoted(folder)) to write in.")
        }
        guard let output = Files.status(path), output.isRegularFile else { return }
        if inputs.compactMap(Files.status).contains(where: output.isSameFile) {
            throw Failure.usage(
                "\(quoted(path)) is an input too, and would be overwritten. Choose another name.")
        }
    }

    func write(_ bytes: [UInt8]) throws {
        guard let path else { return try Terminal.print(bytes) }
        try Self.write(bytes, to: path)
    }

    static func write(_ bytes: [UInt8], to path: String) throws {
        do {
            try Files.write(bytes, to: path)
        } catch {
            throw Failure.usage("\(quoted(path)) cannot be written: \(error).")
        }
    }
}
