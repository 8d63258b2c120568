import Foundation
import Testing
import WavecrestTestSupport

/// Blocks fenced as `sh` are run. Those fenced as `bash` install or deploy, and are not.
struct DocsTests {
    static let pages =
        ["README.md"]
        + ((try? FileManager.default.contentsOfDirectory(atPath: projectFile("docs"))) ?? [])
        .filter { $0.hasSuffix(".md") }.sorted().map { "docs/\($0)" }

    private static func text(of page: String) -> String {
        (try? String(contentsOfFile: projectFile(page), encoding: .utf8)) ?? ""
    }

    private static func blocks(_ language: String, in page: String) -> [String] {
        text(of: page).components(separatedBy: "\n```\(language)\n").dropFirst().map {
            $0.components(separatedBy: "\n```")[0]
        }
    }

    /// Runs a script where `wavecrest` is the program under test, and where curl stays on
    /// loopback and fails on an error's status.
    private func shell(_ script: String, in folder: TemporaryDirectory) async throws
        -> ProgramResult
    {
        try folder.write(
            Array("fail-with-body\nnoproxy *\nconnect-to ::127.0.0.1:\n".utf8), named: ".curlrc")
        let path =
            program.dropLast("/wavecrest".count) + ":"
            + (ProcessInfo.processInfo.environment["PATH"] ?? "")
        return try await runProgram(
            [
                "bash", "-euo", "pipefail", "-c",
                "cd \"$CURL_HOME\"\n" + script.replacing("--fail ", with: ""),
            ],
            environment: ["PATH": path, "CURL_HOME": folder.path])
    }

    @Test func theShellExamplesRun() async throws {
        let (server, folder) = (try await ServerProcess(), try TemporaryDirectory())
        try folder.write(
            wavFile(sine(amplitude: 0.2, seconds: 4, sampleRate: 16000), sampleRate: 16000),
            named: "tone.wav")
        #expect(try await shell("ffmpeg -i tone.wav episode.mp3 note.ogg", in: folder).status == 0)
        let scripts = Self.pages.map { ($0, Self.blocks("sh", in: $0).joined(separator: "\n")) }
            .filter { !$1.isEmpty }
        #expect(scripts.count >= 5)
        for (page, script) in scripts {
            let result = try await shell(
                script.replacing(/(localhost|127\.0\.0\.1):8080/, with: "127.0.0.1:\(server.port)"),
                in: folder)
            #expect(
                result.status == 0,
                "\(page): \(result.errors.suffix(500)) \(result.text.suffix(300))")
        }
    }

    @Test func theSigningSnippetsAgreeWithTheProgram() async throws {
        let (folder, page) = (try TemporaryDirectory(), "docs/access.md")
        try folder.write(Array(Self.blocks("js", in: page)[0].utf8), named: "sign.mjs")
        try folder.write(Array(Self.blocks("python", in: page)[0].utf8), named: "sign.py")
        let result = try await shell(
            Self.blocks("sh", in: page)[0] + "\nnode sign.mjs\npython3 sign.py", in: folder)
        let links = result.text.split(separator: "\n")
        #expect(
            links.count == 4 && Set(links).count == 1 && result.text.contains("&signature="),
            "\(result.errors)")
    }

    @Test func linksLeadToFilesAndTheReadmeListsEveryPage() {
        for page in Self.pages {
            #expect(
                page == "README.md" || Self.text(of: "README.md").contains("(\(page))"), "\(page)")
            for link in Self.text(of: page).matches(of: /\]\(([^):#]+)[#)]/) {
                let path = projectFile((page == "README.md" ? "" : "docs/") + link.1)
                #expect(FileManager.default.fileExists(atPath: path), "\(page): \(link.1)")
            }
        }
    }
}
