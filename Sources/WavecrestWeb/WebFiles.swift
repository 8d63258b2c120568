import WavecrestOptions
import WavecrestRendering
import WavecrestViews

/// The files that the player, the embed page and the playground consist of.
package struct WebFiles: Sendable {
    private static let embedTemplateName = "embed.html"

    /// Each file's bytes are made when it is asked for, so an unused one costs nothing.
    private var files: [String: @Sendable () -> [UInt8]]

    /// The page that holds one player, with slots such as `{{title}}` to fill in.
    package static var embedTemplate: String { embeddedFiles[embedTemplateName]?.description ?? "" }

    package init(_ catalog: Catalog) {
        files = embeddedFiles.mapValues { text in { text.withUTF8Buffer(Array.init) } }
        files[Self.embedTemplateName] = nil
        for style in catalog.svg.styles {
            guard let script = style.playerScript else { continue }
            files[Self.scriptPath(of: style)] = { Array(script.utf8) }
        }
        let scripted = catalog.svg.styles.filter { files[Self.scriptPath(of: $0)] != nil }
        let tables = OptionTables(catalog: catalog, playerStyles: scripted)
        files["player/table.js"] = { Array(tables.playerModule.utf8) }
        files["playground/table.js"] = { Array(tables.playgroundModule.utf8) }
    }

    /// The paths of the files below the service's root, such as `player/stage.js`.
    package var names: [String] { Array(files.keys) }

    /// Empty for a name that is not one of `names`.
    package func bytes(of name: String) -> [UInt8] { files[name]?() ?? [] }

    package static func mediaType(of name: String) -> String {
        let types = [
            "html": "text/html", "js": "text/javascript", "css": "text/css", "svg": "image/svg+xml",
            "yaml": "application/yaml",
        ]
        return name.split(separator: ".").last.flatMap { types[String($0)] }
            ?? "application/octet-stream"
    }

    private static func scriptPath(of style: any WaveformStyle) -> String {
        "player/styles/\(Spelling.kebab(style.name)).js"
    }
}
