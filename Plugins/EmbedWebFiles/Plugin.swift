import Foundation
import PackagePlugin

/// Compiles the folder `files` of a target into it, so that no list of those files has to be kept.
@main
struct EmbedWebFiles: BuildToolPlugin {
    func createBuildCommands(context: PluginContext, target: Target) throws -> [Command] {
        let script = context.package.directoryURL.appending(path: "scripts/embed-web-files")
        let folder = target.directoryURL.appending(path: "files")
        let output = context.pluginWorkDirectoryURL.appending(path: "EmbeddedFiles.swift")
        // What is left out, such as types.d.ts and tsconfig.json, is only for the type checker.
        let served = ["html", "css", "js", "svg"]
        let names = try FileManager.default.subpathsOfDirectory(atPath: folder.path)
            .filter { served.contains(folder.appending(path: $0).pathExtension) }.sorted()
        return [
            .buildCommand(
                displayName: "Embedding the web files", executable: script,
                arguments: [folder.path, output.path] + names,
                inputFiles: [script] + names.map { folder.appending(path: $0) },
                outputFiles: [output])
        ]
    }
}
