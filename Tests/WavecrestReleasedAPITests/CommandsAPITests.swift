import Testing
import WavecrestCommands

private func runPlain() -> Never { Wavecrest.main() }
private func runWithStyles() -> Never { Wavecrest.main(styles: [.bars]) }

struct CommandsAPITests {
    /// `main` ends the process, so it runs in a child. It refuses the test runner's arguments.
    @Test func mainRunsTheProgram() async {
        await #expect(processExitsWith: .exitCode(2)) { runPlain() }
        await #expect(processExitsWith: .exitCode(2)) { runWithStyles() }
    }
}
