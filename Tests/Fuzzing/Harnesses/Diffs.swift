import WavecrestSystem
import WavecrestViews

@testable import WavecrestDecoding

/// The input is `VIEW?QUERY` on one line, and then samples to compare with `shortAudio`.
func fuzzDiffs(_ input: [UInt8]) async throws -> Bool {
    let (target, file) = input.headAndRest
    // Most changes to a header would only have the file refused, or ask for hours of work.
    let new = Array(shortAudio.prefix(24)) + file
    return try await render(target) { try await $0.render(LocalPair(new: new)) }
}

private struct LocalPair: Inputs {
    let main: any Audio = LocalAudio(isKnown: false)
    let new: [UInt8]

    subscript(input: Input) -> any Audio { main }

    func run<Work: Job>(_ job: Work) async throws -> Work.Output {
        let files: [InputName: [UInt8]] = ["old": shortAudio, "new": new]
        let sources = LocalAudio.sources(
            try files.mapValues { InputFile(try .inMemory($0), size: $0.count) })
        guard let output = job.output(from: try job.run(on: sources).bytes) else {
            throw BrokenPromise(promise: "An honest worker is believed.")
        }
        return output
    }
}

let diffSeeds: [[UInt8]] = {
    let samples = Array(shortAudio.dropFirst(24))
    let delayed = [UInt8](repeating: 0, count: 100) + Array(samples.dropLast(100))
    let cut = Array(samples.prefix(600)) + Array(samples.dropFirst(800))
    return [
        ("diff\n", samples), ("diff\n", delayed), ("diff.png?width=400&height=300\n", cut),
    ].map { Array($0.0.utf8) + $0.1 }
}()
