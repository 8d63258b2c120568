import Testing
import WavecrestKit
import WavecrestTestSupport

let program = builtProgram("wavecrest")

/// Three seconds of stereo at 8 kHz: a swelling 500 Hz tone, which is silent from 1 s to 2 s.
let swell = sine(500, amplitude: 0.8, seconds: 3, channelCount: 2).enumerated().map {
    index, sample in
    let share = Float(index) / 48000
    return (16000..<32000).contains(index) ? 0 : sample * (index.isMultiple(of: 2) ? share : 0.25)
}

/// A folder that holds `swell` as a WAV file of floats.
struct Folder {
    let directory: TemporaryDirectory
    let wav: String

    init() throws {
        directory = try TemporaryDirectory()
        wav = try directory.write(wavFile(swell, channelCount: 2, float: true), named: "swell.wav")
    }

    func path(_ name: String) -> String { "\(directory.path)/\(name)" }

    /// What the command prints for the WAV file.
    func output(of command: String, _ flags: String = "") async throws -> [UInt8] {
        let result = try await runProgram(
            [program, command, wav] + flags.split(separator: " ").map(String.init))
        try #require(result.status == 0, "\(result.errors)")
        return result.output
    }
}

func swellSummary() throws -> Summary {
    try #require(Summary(samples: swell, channelCount: 2, sampleRate: 8000))
}

/// Expects a `WavecrestError` of this kind, whose message has these words.
func expectFailure(
    _ kind: WavecrestError.Kind, _ words: String, sourceLocation: SourceLocation = #_sourceLocation,
    _ body: () async throws -> Any
) async {
    let error = await #expect(throws: WavecrestError.self, sourceLocation: sourceLocation) {
        _ = try await body()
    }
    guard let error else { return }
    #expect(error.kind == kind, "\(error)", sourceLocation: sourceLocation)
    #expect(error.message.contains(words), "\(error)", sourceLocation: sourceLocation)
}
