import Foundation
import WavecrestSystem

/// The path of an executable target, which lies beside the test runner.
package func builtProgram(_ name: String) -> String {
    URL(filePath: "/proc/self/exe").resolvingSymlinksInPath()
        .deletingLastPathComponent().appending(path: name).path
}

package struct ProgramResult: Sendable {
    package let status: Int32
    package let output: [UInt8]
    package let errors: String

    package var text: String { String(decoding: output, as: UTF8.self) }
}

/// Runs a program from the PATH to its end.
@discardableResult
package func runProgram(
    _ arguments: [String], input: [UInt8] = [], environment: [String: String] = [:]
) async throws -> ProgramResult {
    let directory = try TemporaryDirectory()
    func stream(_ name: String, _ bytes: [UInt8] = []) throws -> FileHandle {
        try FileHandle(forUpdating: URL(filePath: directory.write(bytes, named: name)))
    }
    let process = Process()
    process.executableURL = URL(filePath: "/usr/bin/env")
    process.arguments = environment.map { "\($0)=\($1)" } + arguments
    process.standardInput = try stream("input", input)
    process.standardOutput = try stream("output")
    process.standardError = try stream("errors")
    let status: Int32 = try await withCheckedThrowingContinuation { continuation in
        process.terminationHandler = { continuation.resume(returning: $0.terminationStatus) }
        do { try process.run() } catch { continuation.resume(throwing: error) }
    }
    return ProgramResult(
        status: status, output: try Files.read("\(directory.path)/output"),
        errors: String(decoding: try Files.read("\(directory.path)/errors"), as: UTF8.self))
}
