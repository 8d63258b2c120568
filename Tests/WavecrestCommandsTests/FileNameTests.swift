import Testing
import WavecrestSystem
import WavecrestTestSupport

struct FileNameTests {
    /// A shell makes the names, since `Process` takes only Unicode.
    @Test func namesThatAreNotUTF8AreReadAndWritten() async throws {
        let directory = try TemporaryDirectory()
        try directory.write(wavFile(sine()), named: "a.wav")
        let script = #"""
            cd "$1" && name=$(printf 'se\361al') && mkdir "$name" && mv a.wav "$name/$name.wav" &&
            "$0" waveform "$name/$name.wav" -o "$name.png" && test -s "$name.png" &&
            "$0" check "$name" --max-duration 2 && ls
            """#
        let result = try await runProgram(["sh", "-c", script, program, directory.path])
        #expect(result.status == 0, "\(result.errors)")
        #expect(result.output.ends(with: [0xF1] + "al.png\n".utf8))
    }
}

extension [UInt8] {
    fileprivate func ends(with end: [UInt8]) -> Bool { Array(suffix(end.count)) == end }
}
