import WavecrestSystem
private import WavecrestWeb

/// The player, the playground and the embed page's template, as compiled into the program.
enum WebFiles {
    static let embedTemplate = "embed.html"

    /// All that is served as it is.
    static var names: [String] { indices.keys.filter { $0 != embedTemplate } }

    static func bytes(of name: String) -> [UInt8] {
        let file = wavecrest_web_file_at(indices[name] ?? wavecrest_web_file_count())
        let bytes = UnsafeBufferPointer(start: file.bytes, count: file.size)
        return name.hasSuffix(".js") ? withoutDocComments(bytes) : Array(bytes)
    }

    /// They hold the types, which no browser reads. Their line breaks stay, so that line numbers do.
    private static func withoutDocComments(_ script: UnsafeBufferPointer<UInt8>) -> [UInt8] {
        guard let start = script.firstIndex(ofRun: Array("/**".utf8)),
            case let rest = UnsafeBufferPointer(rebasing: script[start...]),
            let end = rest.firstIndex(ofRun: Array("*/".utf8))
        else { return Array(script) }
        return script[..<start] + rest[..<end].filter { $0 == UInt8(ascii: "\n") }
            + withoutDocComments(UnsafeBufferPointer(rebasing: rest[(end + 2)...]))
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
