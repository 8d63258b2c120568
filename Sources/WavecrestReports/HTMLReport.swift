import WavecrestCrypto
import WavecrestText

/// One page that needs no other file: its pictures are data URLs.
enum HTMLReport {
    private static let style = """
        body { font: 15px/1.5 system-ui, sans-serif; color: #16181d; background: #fff;
          max-width: 900px; margin: 2em auto; padding: 0 1em }
        section { border-top: 1px solid #e4e6eb; margin-top: 1.5em }
        h2 { font-size: 1.1em; overflow-wrap: anywhere }
        img { display: block; max-width: 100%; margin: 1em 0 }
        th, td { text-align: left; padding: 0.1em 1.5em 0.1em 0 }
        .passed { color: #13773e } .failed, .unreadable { color: #c62a2f }
        """

    static func lines(of results: Results) -> [String] {
        let head = [
            "<!doctype html>", #"<html lang="en">"#, #"<meta charset="utf-8">"#,
            #"<meta name="viewport" content="width=device-width">"#,
            element("title", results.title), "<style>\(style)</style>",
            element("h1", "\(results.title). \(results.totals)"),
        ]
        return head + results.listed.flatMap { section(of: $0, in: results) }
            + results.caveats.map { element("p", $0) } + ["</html>"]
    }

    private static func section(of file: CheckedFile, in results: Results) -> [String] {
        let outcome = results.word(for: file.outcome)
        let title =
            "<h2>\(element("code", file.file)) "
            + #"<span class="\#(file.outcome.rawValue)">\#(outcome)</span></h2>"#
        let rows = results.table(of: file).enumerated().map { index, row in
            "<tr>\(row.map { element(index == 0 ? "th" : "td", $0) }.joined())</tr>"
        }
        let pictures = file.pictures.map {
            #"<img alt="\#($0.title)" src="data:image/png;base64,\#($0.png.base64)">"#
        }
        let sentences = wrapped("ul", file.sentences.map { element("li", $0) })
        return wrapped("section", [title] + sentences + pictures + wrapped("table", rows))
    }

    private static func element(_ tag: String, _ text: String) -> String {
        "<\(tag)>\(text.printable.xmlEscaped)</\(tag)>"
    }

    private static func wrapped(_ tag: String, _ lines: [String]) -> [String] {
        lines.isEmpty ? [] : ["<\(tag)>"] + lines + ["</\(tag)>"]
    }
}
