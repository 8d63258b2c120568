import Testing
import WavecrestSystem
import WavecrestTestSupport

@testable import WavecrestDecoding

struct SeekPointTests {
    @Test(arguments: [
        "-b:a 320k a.mp3", "-q:a 0 -write_xing 0 a.mp3", "-b:a 384k a.mp2", "-q:a 10 a.ogg",
        "-b:a 256k -compression_level 0 a.opus", "-b:a 256k -ar 16000 -compression_level 0 a.opus",
    ])
    func aRangeIsReachedWithoutWalkingTheRestOfTheFile(recipe: String) async throws {
        let wav = await background.run {
            wavFile(music(seconds: 4, sampleRate: 48000), sampleRate: 48000)
        }
        let file = try await encode(wav, as: "-af aloop=14:192000,afade=d=60:curve=qsin " + recipe)
        try await background.run {
            func read(_ file: [UInt8], _ range: Range<Int>, known: AudioInfo?) throws -> (
                sinks: [Recorder], info: AudioInfo
            ) {
                try source(file).read(known: known) { _ in [SinkRange(range, Recorder())] }
            }
            let (straight, info) = try read(file, AudioShape.everything, known: nil)
            let stored = try AudioInfo(bytes: info.bytes)
            try #require(stored.seekPoints != nil)
            // A walk from the start would lose count in this hole.
            let holed = file.replacing(at: file.count / 8, with: [UInt8](repeating: 0, count: 5000))
            let end = info.frames
            for (file, start) in [
                (file, 0), (file, 1), (file, end / 3), (holed, end * 5 / 6), (holed, end - 3000),
            ] {
                let found = try read(file, start..<start + 3000, known: stored).sinks[0].samples
                let errors = zip(found, straight[0].samples[start...]).map { abs($0 - $1) }
                #expect(found.count == 3000, "from \(start)")
                #expect(errors.max() ?? 1 < 1e-4, "from \(start)")
            }
        }
    }
}
