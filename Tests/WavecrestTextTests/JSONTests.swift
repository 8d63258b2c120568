import Testing
import WavecrestTestSupport
import WavecrestText

struct JSONTests {
    @Test func numbersAreShortAndNeverNaN() {
        let value: JSON = [
            "a": .numbers([0, -0.0, 1, 0.123456, -1.5e-5, .nan]),
            "b": .number(45.8449, decimals: 2), "c": .integers([-7, 0, 120]),
        ]
        #expect(value.text == #"{"a":[0,0,1,0.12346,-0.000015,null],"b":45.84,"c":[-7,0,120]}"#)
    }

    @Test func anyTextSurvivesWritingAndReading() throws {
        let text = "\"\\\n\u{0}\u{7F}é😀</script>"
        let bytes = JSON.object([("t", .string(text))]).bytes
        #expect(ParsedJSON(bytes).t.string == text)
        #expect(try JSON(parsing: bytes)["t"]?.asString == text)
        #expect(try JSON(parsing: Array(#"{"t": "\ud83d\ude00\/"}"#.utf8))["t"]?.asString == "😀/")
    }

    @Test(arguments: [
        "{\n\"a\": }", "{\"a\": 1,\n}", "[1,\nNaN]", "{}\nx", "[\n\"a",
        "\n" + String(repeating: "[", count: 200),
    ])
    func anErrorNamesItsLine(text: String) {
        let error = #expect(throws: JSONError.self) { try JSON(parsing: Array(text.utf8)) }
        #expect(error?.message.contains("line 2") == true)
    }
}
