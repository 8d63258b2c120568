import WavecrestViews

/// The texts of `--help`, made from the commands' tables.
enum Help {
    private static let width = 100

    static func overview(of commands: [any Command]) -> String {
        """
        Wavecrest turns audio into waveforms, spectra and level figures.

        Usage: wavecrest COMMAND [--flag value …]

        \(columns(commands.map { ($0.name, $0.purpose) }))

        Examples:
          wavecrest waveform episode.mp3 --width 1200 -o wave.png
          wavecrest check *.mp3 --min-loudness -18 --max-true-peak -1

        wavecrest COMMAND --help lists a command's flags; --version prints the version.
        Exit status: 0, 1 for a failed check, 2 for wrong usage, 3 for unreadable input.

        """
    }

    static func text(of command: any Command) -> String {
        let usage = [
            "Usage: wavecrest", command.name, command.operands,
            command.options.isEmpty ? "" : "[--flag value …]",
        ]
        let flags = command.options.map { spec in
            var placeholder = ""
            var help = spec.help
            switch spec.schema {
            case .flag: break
            case .integer, .number: placeholder = " N"
            case .text(let form, _): placeholder = " \(form)"
            case .choice(let names):
                placeholder = " NAME"
                help = "\(names.joined(separator: ", ")). \(help)"
            }
            return ((spec.name == "output" ? "-o, " : "") + spec.flag + placeholder, help)
        }
        let paragraphs = [
            usage.filter { !$0.isEmpty }.joined(separator: " "), command.purpose, columns(flags),
        ]
        return paragraphs.filter { !$0.isEmpty }.joined(separator: "\n\n") + "\n"
    }

    private static func columns(_ rows: [(name: String, text: String)]) -> String {
        let margin = min(rows.map(\.name.count).max() ?? 0, 30) + 3
        return rows.flatMap { name, text in
            var lines = ["  \(name)"]
            if lines[0].count >= margin { lines.append("") }
            for word in text.split(separator: " ") {
                if lines[lines.count - 1].count + word.count >= width { lines.append("") }
                lines[lines.count - 1] +=
                    String(repeating: " ", count: max(margin - lines[lines.count - 1].count, 0))
                    + " " + word
            }
            return lines
        }.joined(separator: "\n")
    }
}
