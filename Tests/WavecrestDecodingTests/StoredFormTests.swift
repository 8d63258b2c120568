import Testing
import WavecrestSystem

@testable import WavecrestDecoding

/// Stores hold these bytes, laid out as in docs/store.md, and every later release has to read them.
struct StoredFormTests {
    private static let firstVersion = """
        401f000000000000 0100000000000000 0300000000000000 0300000000000000 6d7033 01
        0100000000000000 0900000000000000 7472756e6361746564
        01 0400000000000000
        0000000000000000 0000000000000000 1000000000000000 8004000000000000
        2000000000000000 0009000000000000 3000000000000000 800d000000000000
        5104000000000000 0100000000000000
        401f000000000000 0300000000000000 0200000000000000 0100000000000000 2000000000000000
        000000bf 0000003f 0000003f 00c0 0040
        0000803e 0000803e 0000803d 0020 0020
        """

    @Test func aSummaryOfTheFirstVersionOpens() throws {
        let digits = Self.firstVersion.compactMap(\.hexDigitValue)
        let bytes = stride(from: 0, to: digits.count, by: 2).map {
            UInt8(digits[$0] * 16 + digits[$0 + 1])
        }
        let audio = try SummarizedAudio(bytes: bytes)
        #expect(
            [audio.info.sampleRate, audio.info.channelCount, audio.info.frames] == [8000, 1, 3])
        #expect(
            audio.info.format == "mp3" && audio.info.access == .seeking
                && audio.codes == [.truncated])
        #expect(
            audio.info.seekPoints
                == SeekPoints((0..<4).map { .init(offset: 16 * $0, time: 1152 * $0) }, origin: 1105)
        )
        let levels = audio.summary.levels(count: 1, in: 0..<2)
        #expect(
            levels.peaks() == [0.5] && levels.rms() == [0.5] && levels.mix(at: 0) == (-16384, 16384)
        )
        #expect(audio.bytes == bytes)
    }
}
