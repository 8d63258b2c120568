import WavecrestOptions
import WavecrestSystem
import WavecrestViews

@testable import WavecrestCommands

/// The input is the file of `check --spec`.
func fuzzSpecs(_ input: [UInt8]) throws -> Bool {
    let file = try FileDescriptor.inMemory(input)
    defer { withExtendedLifetime(file) {} }
    let path = "/proc/self/fd/\(file.raw)"
    do {
        let spec = try SpecFile(path: path)
        let flags = try Options([], table: CheckRules.options, owner: "check")
        for audio in ["a.wav", "music/live/B.FLAC"] where spec.covers(audio) {
            _ = try spec.read(for: audio, flags: flags, table: CheckRules.options) {
                options throws(OptionError) in try CheckRules(options, refusesUnused: false)
            }
        }
        return true
    } catch let failure as Failure {
        try require(failure.message.contains(path), "A fault names the file.")
        return false
    } catch is OptionError {
        return false
    }
}

let specSeeds = [
    "max-true-peak = -1  # all\n\n[music/**]\npreset = spotify\n[*.wav]\nmax-silence = 0:02\n",
    "\u{FEFF}; note\r\n[/music/[a-z]?ve]\r\nminLoudness=-20\r\nmax-loudness = -14\r\n",
]
