import WavecrestText

/// The shape of some JSON.
package indirect enum Schema: Sendable, Equatable {
    package struct Property: Sendable, Equatable {
        package let name: String
        package let schema: Schema
        /// False for a member that an object may leave out.
        package let isRequired: Bool

        package init(_ name: String, _ schema: Schema, isRequired: Bool = true) {
            self.name = name
            self.schema = schema
            self.isRequired = isRequired
        }
    }

    case null, boolean, integer, number, string
    /// Not JSON but the bytes of a file, such as an upload or a picture.
    case file
    /// One of these strings.
    case choice([String])
    case list(Schema)
    /// An object with any names, whose values all have one shape.
    case dictionary(Schema)
    case object([Property])
    case anyOf([Schema])
    /// A schema that is defined once and referred to by name. Client generators make a class of it.
    case named(String, Schema)

    /// The name of a named schema.
    package var name: String? {
        if case .named(let name, _) = self { name } else { nil }
    }

    /// The properties of an object. Other shapes have none.
    package var properties: [Property] {
        switch self {
        case .object(let properties): properties
        case .named(_, let schema): schema.properties
        default: []
        }
    }

    /// Every named schema that this one uses, itself included. A name may appear more than once.
    package var definitions: [(name: String, schema: Schema)] {
        switch self {
        case .named(let name, let schema): [(name, schema)] + schema.definitions
        case .list(let item), .dictionary(let item): item.definitions
        case .object(let properties): properties.flatMap(\.schema.definitions)
        case .anyOf(let alternatives): alternatives.flatMap(\.definitions)
        case .null, .boolean, .integer, .number, .string, .file, .choice: []
        }
    }

    /// The schema as OpenAPI 3.1 writes it. A named one becomes a reference to its definition.
    package var openAPI: JSON {
        switch self {
        case .null: ["type": "null"]
        case .boolean: ["type": "boolean"]
        case .integer: ["type": "integer"]
        case .number: ["type": "number"]
        case .string: ["type": "string"]
        case .file: ["type": "string", "format": "binary"]
        case .choice(let names): ["type": "string", "enum": .array(names.map(JSON.string))]
        case .list(let item): ["type": "array", "items": item.openAPI]
        case .dictionary(let value): ["type": "object", "additionalProperties": value.openAPI]
        case .anyOf(let alternatives): ["anyOf": .array(alternatives.map(\.openAPI))]
        case .named(let name, _): ["$ref": .string("#/components/schemas/\(name)")]
        case .object(let properties):
            [
                "type": "object",
                "required": .array(properties.filter(\.isRequired).map { .string($0.name) }),
                "properties": .object(properties.map { ($0.name, $0.schema.openAPI) }),
            ]
        }
    }
}
