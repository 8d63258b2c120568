import Testing
import WavecrestSystem
import WavecrestTestSupport

@testable import WavecrestDecoding

/// Formats that cannot take every trial in `ContainerTests`. Each file lasts two seconds.
struct RareFormatTests {
    private func file(_ name: String) async throws -> [UInt8] {
        switch name {
        case "sphere": Self.sphere
        case "dsf": Self.dsf
        case "amr": Self.amr
        default: try await encode(shortWAV, as: name)
        }
    }

    /// Its header is padded with spaces, as in speech corpora, and so is all text.
    private static var sphere: [UInt8] {
        let header = """
            NIST_1A
               1024
            sample_count -i 96000
            sample_n_bytes -i 2
            channel_count -i 1
            sample_byte_format -s2 01
            sample_rate -i 48000
            end_head

            """
        let padding = String(repeating: " ", count: 1024 - header.count)
        return Array((header + padding).utf8) + shortWAV.dropFirst(44)
    }

    private static var dsf: [UInt8] {
        func fields(_ numbers: Int..., width: Int) -> [UInt8] {
            numbers.flatMap { [UInt8](number: $0, width: width, bigEndian: false) }
        }
        let silence = [UInt8](repeating: 0x69, count: 172 * 4096)
        let parts: [[UInt8]] = [
            Array("DSD ".utf8), fields(28, 92 + silence.count, 0, width: 8),
            Array("fmt ".utf8), fields(52, width: 8), fields(1, 0, 1, 1, 2_822_400, 1, width: 4),
            fields(8 * silence.count, 4096, width: 8),
            Array("data".utf8), fields(12 + silence.count, width: 8), silence,
        ]
        return Array(parts.joined())
    }

    private static var amr: [UInt8] {
        let frame = [0x3C] + [UInt8](repeating: 0, count: 31)
        return Array("#!AMR\n".utf8) + repeatElement(frame, count: 100).joined()
    }

    @Test(arguments: [
        ("sphere", "sphere"), ("dsf", "dsf"), ("amr", "amr"), ("a.tta", "tta"),
        ("a.rm", "realmedia"), ("-f mxf_opatom a.mxf", "mxf"), ("a.mpg", "mpegps"),
        ("a.avi", "avi"), ("a.voc", "voc"), ("a.eac3", "eac3"), ("-strict -2 a.dts", "dts"),
        ("-c:a aac a.latm", "latm"), ("a.m2ts", "mpegts"),
    ])
    func wholeAndJoinedFilesHaveTheirLength(name: String, format: String) async throws {
        let whole = try await file(name)
        // Joined MPEG streams look like one broadcast whose clock is reset.
        let joinCodes: [AudioWarning.Code] = format.hasPrefix("mpeg") ? [.timestampsJump] : []
        for (bytes, seconds, codes) in [(whole, 2.0, []), (whole + whole, 4, joinCodes)] {
            let audio = try await summarize(bytes)
            #expect(audio.info.format == format)
            #expect(audio.codes == codes)
            #expect(abs(audio.info.duration / seconds - 1) < 0.035)
        }
    }

    @Test(arguments: [
        "sphere", "amr", "a.tta", "a.voc", "a.flac", "a.wma", "a.rm", "a.mka", "a.webm",
        "-live 1 a.webm",
    ])
    func aFileOfAnotherFormatMayFollow(name: String) async throws {
        let first = try await file(name)
        for next in try await encode(shortWAV, as: ["-id3v2_version 0 a.mp3", "a.m4a", "a.wav"]) {
            let audio = try await summarize(first + next)
            #expect(abs(audio.info.duration - 4) < 0.14)
            #expect(audio.codes.allSatisfy { $0 == .formatChanged })
        }
    }

    @Test(arguments: [
        "dsf", "-f mxf_opatom a.mxf", "a.m2ts", "sphere", "amr", "a.tta", "a.rm", "a.mpg",
    ])
    func aCutIsReported(name: String) async throws {
        let whole = try await file(name)
        let audio = try await summarize(Array(whole.prefix(whole.count * 7 / 10 + 37)))
        #expect(audio.codes == [.truncated])
    }

    /// ffmpeg cannot write Musepack, so these are only the starts of two files.
    @Test func joinedMusepackFilesAreTwoStreams() throws {
        let one = Array("MPCKSH".utf8) + [UInt8](repeating: 1, count: 94)
        let input = InputFile(try .inMemory(one + one), size: 200)
        #expect(try Survey.streams(in: FileScanner(input)).map(\.bytes) == [0..<100, 100..<200])
    }
}
