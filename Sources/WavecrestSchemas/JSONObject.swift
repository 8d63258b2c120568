import WavecrestText

/// A type with one way to be written as JSON.
package protocol JSONEncodable: Sendable {
    static var encoding: Encoding<Self> { get }
}

extension JSONEncodable {
    package var json: JSON { Self.encoding.encode(self) }
}

/// A type that is written as a JSON object. The module's overview has an example.
package protocol JSONObject: JSONEncodable {
    /// The type's name in the API description. It is part of the API: generated clients use it.
    static var schemaName: String { get }
    /// In the order in which they are written.
    static var members: [Member<Self>] { get }
}

extension JSONObject {
    package static var encoding: Encoding<Self> {
        Encoding(.named(schemaName, .object(members.flatMap(\.properties)))) { $0.json }
    }

    package var json: JSON { .object(jsonMembers) }

    package var jsonMembers: [JSON.Member] { Self.members.flatMap { $0.encode(self) } }
}

/// One member of the JSON object that a `Root` is written as.
package struct Member<Root>: Sendable {
    fileprivate let properties: [Schema.Property]
    fileprivate let encode: @Sendable (Root) -> [JSON.Member]
}

extension Member {
    /// A member that is always written.
    package init<Value>(
        _ name: String, _ encoding: Encoding<Value>, _ value: @escaping @Sendable (Root) -> Value
    ) {
        properties = [Schema.Property(name, encoding.schema)]
        encode = { [(name, encoding.encode(value($0)))] }
    }

    /// A member that is left out when its value is nil. To write `null` instead, use `.nullable`.
    package static func optional<Value>(
        _ name: String, _ encoding: Encoding<Value>, _ value: @escaping @Sendable (Root) -> Value?
    ) -> Member {
        Member(properties: [Schema.Property(name, encoding.schema, isRequired: false)]) { root in
            value(root).map { [(name, encoding.encode($0))] } ?? []
        }
    }

    /// All the members of another object, written in this one.
    package static func inline<Value: JSONObject>(_ value: @escaping @Sendable (Root) -> Value)
        -> Member
    {
        Member(properties: Value.members.flatMap(\.properties)) { value($0).jsonMembers }
    }
}

extension JSON {
    /// This object with `members` before its own. Any other value goes under the name `result`.
    package func prepending(_ members: [JSON.Member]) -> JSON {
        guard case .object(let own) = self else { return .object(members + [("result", self)]) }
        return .object(members + own)
    }
}
