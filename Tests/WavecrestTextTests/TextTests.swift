import Foundation
import Testing
import WavecrestText

struct TextTests {
    /// The ways in which editors and shells save text: an encoding, and whether a mark comes first.
    static let savedForms: [(String.Encoding, String)] = [
        (.utf8, ""), (.utf8, "\u{FEFF}"), (.utf16LittleEndian, "\u{FEFF}"),
        (.utf16BigEndian, "\u{FEFF}"),
    ]

    @Test(arguments: savedForms)
    func aFileReadsTheSameHoweverItWasSaved(encoding: String.Encoding, mark: String) throws {
        let text = " {\"title\": \"Café 🎸\"}\r\n"
        let bytes = Array(try #require((mark + text).data(using: encoding)))
        #expect(String(decodingFile: bytes) == text)
        #expect(JSON.opens(bytes))
        #expect(try JSON(parsing: bytes)["title"]?.asString == "Café 🎸")
    }

    @Test func damagedTextIsReadAsFarAsItGoes() {
        #expect(String(decodingFile: []) == "")
        #expect(String(decodingFile: [0xFF, 0xFE]) == "")
        #expect(String(decodingFile: [0xFF, 0xFE, 0x61, 0, 0x62]) == "a")
        #expect(String(decodingFile: [0x61, 0xE9, 0x62]) == "a\u{FFFD}b")
    }

    @Test func markupIsEscapedEvenBeforeACombiningMark() {
        #expect("<\u{338}a>&\"'".xmlEscaped == "&lt;\u{338}a&gt;&amp;&quot;&#39;")
    }

    @Test func percentEncodingKeepsOnlyWhatItIsToldTo() {
        #expect("a b/é~\n".percentEncoded() == "a%20b%2F%C3%A9~%0A")
        #expect("a b/é".percentEncoded(alsoKeeping: "/") == "a%20b/%C3%A9")
        #expect("é: 5%".percentEncoded { $0 != UInt8(ascii: "%") } == "é: 5%25")
    }
}
