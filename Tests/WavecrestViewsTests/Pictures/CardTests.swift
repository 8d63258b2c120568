import Testing
import WavecrestSystem
import WavecrestTestSupport
import WavecrestViews

struct CardTests {
    private let png = CardView(pngView, maxPixels: 32_000_000)
    private let svg = CardView(svgView, maxPixels: 32_000_000)

    private func card(_ query: String = "", _ audio: [UInt8]) async throws -> String {
        String(decoding: try await render(svg, query, audio: audio).bytes, as: UTF8.self)
    }

    private func texts(_ card: String) -> [String] {
        card.matches(of: />([^<]+)<\/text>/).map { String($0.1) }
    }

    /// The colour in the middle of the cover of a PNG, as ffmpeg reads it.
    private func coverColor(_ query: String, _ audio: [UInt8]) async throws -> [UInt8] {
        let picture = try await render(png, query, audio: audio).bytes
        let crop = "ffmpeg -v error -i - -vf format=rgb24,crop=1:1:200:200 -f rawvideo -"
        return try await runProgram(crop.split(separator: " ").map(String.init), input: picture)
            .output.map { $0 < 8 ? 0 : $0 > 247 ? 255 : $0 }
    }

    @Test(arguments: [
        ("a.mp3", "c.jpg"), ("a.mp3", "c.png"), ("a.flac", "c.jpg"), ("a.m4a", "c.png"),
        ("a.opus", "c.jpg"), ("a.mka", "c.jpg"),
    ])
    func theCoverComesFromTheTags(name: String, cover: String) async throws {
        #expect(try await coverColor("", fileWithCover(name, cover: cover)) == [255, 0, 0])
    }

    @Test func withNothingItStillHasAWaveformAndADuration() async throws {
        let bytes = try await render(png, audio: wavFile(sine())).bytes
        #expect([18, 22].map { Int(bytes[$0]) << 8 | Int(bytes[$0 + 1]) } == [1200, 630])
        let card = try await card("", wavFile(sine()))
        #expect(card.contains(#"width="1200" height="630""#))
        #expect(texts(card) == ["0:01.0"])
        #expect(heights(card).count > 100)
    }

    @Test func tagsStayTextAndOptionsComeFirst() async throws {
        let audio = try await threeTrackFile()
        let tagged = try await card("", audio)
        #expect(texts(tagged).dropFirst() == ["Ann", "0:01.0"])
        #expect(tagged.contains("&lt;b&gt;"))
        #expect(!tagged.contains("<b>"))
        #expect(texts(try await card("title=A&subtitle=B", audio)) == ["A", "B", "0:01.0"])
    }

    @Test(arguments: ["word ", "W", "語"]) func aLongTitleIsCutToTheCard(piece: String) async throws
    {
        let title = String(repeating: piece, count: 150)
        let lines = texts(try await card("title=\(title)", wavFile(sine())))
        #expect(lines.count == 3)
        #expect(lines[1].hasSuffix("…"))
    }

    @Test func theOptionCoverReplacesItOrLeavesItOut() async throws {
        let directory = try TemporaryDirectory()
        let audio = try await fileWithCover("a.mp3")
        let path = try await directory.write(pictureFile("c.png", color: "blue"), named: "c.png")
        #expect(try await coverColor("cover=\(path)", audio) == [0, 0, 255])
        #expect(!(try await card("cover=false", audio)).contains("<image"))
    }

    @Test func aCoverThatIsDamagedOrTooLargeIsRefusedByName() async throws {
        let directory = try TemporaryDirectory()
        let jpeg = try await pictureFile("c.jpg", color: "blue")
        // The frame header holds the height and the width. These say 60,000 pixels a side.
        let header = try #require(jpeg.firstRange(of: [0xFF, 0xC0])).lowerBound
        var huge = jpeg
        huge.replaceSubrange(header + 5..<header + 9, with: [0xEA, 0x60, 0xEA, 0x60])
        let cut = Array(try await pictureFile("c.png", color: "blue").prefix(100))
        for (index, bytes) in [huge, cut, Array(jpeg.prefix(30)), Array("<svg/>".utf8)].enumerated()
        {
            let path = try directory.write(bytes, named: "\(index)")
            let refused = try await refusal { try await card("cover=\(path)", wavFile(sine())) }
            #expect(refused?.message.contains("whole JPEG or PNG") == true)
        }
    }

    @Test func aDamagedCoverInTheTagsIsLeftOut() async throws {
        var audio = try await fileWithCover("a.mp3", cover: "c.png")
        audio[try #require(audio.firstRange(of: "IHDR".utf8)).upperBound] = 0x7F
        let card = try await card("", audio)
        #expect(texts(card).first == "Secret title")
        #expect(!card.contains("<image"))
    }
}
