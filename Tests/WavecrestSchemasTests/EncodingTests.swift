import Testing
import WavecrestSchemas
import WavecrestText

private struct Point: JSONObject {
    let x: Double
    let label: String?

    static let schemaName = "Point"
    static let members: [Member<Self>] = [
        Member("x", .number(decimals: 1), \.x),
        .optional("label", .string, \.label),
    ]
}

private struct Path: JSONObject {
    let first: Point
    let rest: [Point]
    let width: Int?

    static let schemaName = "Path"
    static let members: [Member<Self>] = [
        .inline(\.first),
        Member("rest", .list(Point.encoding), \.rest),
        Member("width", .nullable(.integer), \.width),
    ]
}

struct EncodingTests {
    @Test func membersAreWrittenInOrderAndNilIsLeftOutOrNull() {
        let path = Path(
            first: Point(x: 1.26, label: nil), rest: [Point(x: 2, label: "b")], width: nil)
        #expect(path.json.text == #"{"x":1.3,"rest":[{"x":2,"label":"b"}],"width":null}"#)
    }

    @Test func theSchemaHasTheSameMembers() {
        let properties = Path.encoding.schema.properties
        #expect(properties.map(\.name) == ["x", "label", "rest", "width"])
        #expect(properties.map(\.isRequired) == [true, false, true, true])
        #expect(properties[3].schema == .anyOf([.integer, .null]))
    }

    @Test func aNamedSchemaIsDefinedAndReferredTo() {
        #expect(Path.encoding.schema.definitions.map(\.name) == ["Path", "Point"])
        #expect(
            Schema.list(Point.encoding.schema).openAPI.text
                == ##"{"type":"array","items":{"$ref":"#/components/schemas/Point"}}"##)
    }

    @Test func aValueIsWrittenByTheAlternativeThatMatchesIt() {
        let encoding = Encoding<Int>.anyOf([
            .init(.string) { $0 == 0 ? "none" : nil }, .init(.integer) { $0 },
        ])
        #expect([0, 7].map { encoding.encode($0).text } == [#""none""#, "7"])
        #expect(encoding.schema == .anyOf([.string, .integer]))
    }

    @Test func prependingLosesNothing() {
        let file: [JSON.Member] = [("file", "a")]
        #expect(Point(x: 1, label: nil).json.prepending(file).text == #"{"file":"a","x":1}"#)
        #expect(JSON.integers([1]).prepending(file).text == #"{"file":"a","result":[1]}"#)
    }
}
