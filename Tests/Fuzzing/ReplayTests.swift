import Testing
import WavecrestSystem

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
}
