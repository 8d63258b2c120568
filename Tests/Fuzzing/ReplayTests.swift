import Glibc
import Testing
import WavecrestSystem
import WavecrestTestSupport

@Suite struct ReplayTests {
    private static let cases = "\(#filePath.dropLast("ReplayTests.swift".count))cases"

    /// A seed that its parser refuses would leave the fuzzer at the door.
    @Test(arguments: Harness.allCases) func seedsAreAccepted(harness: Harness) async throws {
        for seed in try await harness.seeds() {
            #expect(
                try await harness.run(seed), "\(String(decoding: seed.prefix(80), as: UTF8.self))")
        }
    }

    @Test(arguments: try Files.list(cases).compactMap(Harness.init))
    func keptCasesPass(harness: Harness) async throws {
        let directory = "\(Self.cases)/\(harness.rawValue)"
        for name in try Files.list(directory) {
            await #expect(throws: Never.self, "\(name)") {
                try await harness.run(Files.read("\(directory)/\(name)"))
            }
        }
    }

    /// Fuzzing without libFuzzer's long build, and without its guidance. `MUTATIONS` is how many
    /// inputs to try, and `CORPUS` a folder with a folder of further seeds for each harness.
    @Test(.enabled(if: getenv("MUTATIONS") != nil), arguments: Harness.allCases)
    func mutatedSeedsPass(harness: Harness) async throws {
        func variable(_ name: String) -> String { getenv(name).map { String(cString: $0) } ?? "" }
        let folder = "\(variable("CORPUS"))/\(harness.rawValue)"
        let names = (try? Files.list(folder)) ?? []
        let seeds = try await harness.seeds() + names.map { try Files.read("\(folder)/\($0)") }
        for round in 0..<Int(variable("MUTATIONS"))! {
            var random = SeededRandom(seed: round)
            var input = seeds[round % seeds.count]
            for _ in 0...round % 4 where !input.isEmpty {
                let start = Int.random(in: input.indices, using: &random)
                let other = input[Int.random(in: input.indices, using: &random)...]
                let choices: [[UInt8]] = [
                    [0], [255], [other.first! ^ 1], [], Array(other.prefix(9)),
                ]
                input.replaceSubrange(start...start, with: choices.randomElement(using: &random)!)
            }
            let mutated = input
            await #expect(throws: Never.self, "\(mutated)") { try await harness.run(mutated) }
        }
    }
}
