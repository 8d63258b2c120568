import Foundation

/// JSON as Foundation reads it, and not as the reader under test does.
@dynamicMemberLookup
package struct ParsedJSON {
    private let value: Any?

    package init(_ bytes: some Sequence<UInt8>) {
        value = try? JSONSerialization.jsonObject(with: Data(bytes))
    }
    private init(value: Any?) { self.value = value }

    package subscript(dynamicMember name: String) -> ParsedJSON { self[name] }
    package subscript(name: String) -> ParsedJSON {
        ParsedJSON(value: (value as? [String: Any])?[name])
    }

    package var string: String? { value as? String }
    package var number: Double? { (value as? NSNumber)?.doubleValue }
    package var bool: Bool? { value as? Bool }
    package var list: [ParsedJSON] { (value as? [Any] ?? []).map(ParsedJSON.init(value:)) }
    package var numbers: [Double] { list.compactMap(\.number) }
    package var keys: Set<String> { Set((value as? [String: Any] ?? [:]).keys) }
}

extension TestResponse {
    package var json: ParsedJSON { ParsedJSON(body) }
    /// The code of a problem.
    package var code: String? { json["code"].string }
}

/// A path in the repository.
package func projectFile(_ name: String) -> String {
    URL(filePath: #filePath).resolvingSymlinksInPath().deletingLastPathComponent().appending(
        path: "../../\(name)"
    ).standardized.path
}
