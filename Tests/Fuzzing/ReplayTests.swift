import Testing
import WavecrestSystem

@Suite struct ReplayTests {
    /// The cases are the fuzzer's starting points, and the inputs with which it found faults.
    @Test(arguments: Harness.allCases) func keptCasesPass(harness: Harness) throws {
        let here = #filePath.dropLast("ReplayTests.swift".count)
        let directory = "\(here)cases/\(harness.rawValue)"
        var accepted = 0
        for name in try Files.list(directory) {
            #expect(throws: Never.self, "\(name)") {
                if try harness.run(Files.read("\(directory)/\(name)")) { accepted += 1 }
            }
        }
        #expect(accepted > 0, "No case is valid any more, so fuzzing would start from nothing.")
    }
}
