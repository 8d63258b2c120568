private import WavecrestWeb

/// The player, the playground and the embed page's template, as compiled into the program.
enum WebFiles {
    static let embedTemplate = "embed.html"

    /// All that is served as it is.
    static var names: [String] { indices.keys.filter { $0 != embedTemplate } }

    static func bytes(of name: String) -> [UInt8] {
        let file = wavecrest_web_file_at(indices[name] ?? wavecrest_web_file_count())
        return Array(UnsafeBufferPointer(start: file.bytes, count: file.size))
    }

    static func mediaType(of name: String) -> String {
        let types = [
            "html": "text/html", "js": "text/javascript", "css": "text/css", "svg": "image/svg+xml",
            "yaml": "application/yaml",
        ]
        return name.split(separator: ".").last.flatMap { types[String($0)] }
            ?? "application/octet-stream"
    }

    private static let indices = Dictionary(
        uniqueKeysWithValues: (0..<wavecrest_web_file_count()).map {
            (String(cString: wavecrest_web_file_at($0).name), $0)
        })
}
