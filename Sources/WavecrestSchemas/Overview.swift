// WavecrestSchemas writes Swift values as JSON and describes what it writes, from one declaration.
// The replies of the service and the schemas in openapi.yaml both come from here, so they cannot
// disagree.
//
// Terms:
//
//   schema     The shape of some JSON, such as "a list of numbers". See `Schema`.
//   encoding   A schema, together with the function that turns a Swift value into JSON of that
//              shape. See `Encoding`.
//   member     One name in a JSON object, with its encoding and the property that it is read
//              from. See `Member`.
//
// A type takes part by listing its members:
//
//     struct Clip: JSONObject {
//         let start: Double
//         let label: String?
//
//         static let schemaName = "Clip"
//         static let members: [Member<Self>] = [
//             Member("start", .number, \.start),
//             .optional("label", .string, \.label),
//         ]
//     }
//
//     Clip(start: 1.5, label: nil).json.text  // {"start":1.5}
//     Clip.encoding.schema                    // An object that requires "start".
//
// Codable is not used because it has no schemas, and because it would visit each of the up to
// eight million numbers in a reply through a protocol call.
