import WavecrestOptions
import WavecrestSchemas
import WavecrestText
import WavecrestViews

/// The API description. Its routes come from the route table, its parameters from the tables of
/// options, and its schemas from the types that write the replies.
package struct OpenAPI {
    static let fileName = "openapi.yaml"

    private let routes: [Route]
    /// Two views may use one name for different options, as `peaks` and `spectrogram` do with
    /// `count`. Each gets a key of its own in the document: `count` and `count2`.
    private var parameters: [(key: String, spec: OptionSpec)] = []

    package init(_ table: RouteTable) {
        routes = table.routes
        for spec in routes.flatMap(\.options) where key(of: spec) == nil {
            let namesakes = parameters.count { $0.spec.name == spec.name }
            parameters.append((namesakes == 0 ? spec.name : "\(spec.name)\(namesakes + 1)", spec))
        }
    }

    package var yaml: String {
        let document: JSON = [
            "openapi": "3.1.0",
            "info": [
                "title": "Wavecrest", "version": .string(wavecrestVersion),
                "description":
                    "Turns audio into waveforms, spectra and level figures. Every GET also answers HEAD.",
                "license": ["name": "MIT", "identifier": "MIT"],
            ],
            "servers": .array([["url": "."]]),
            "security": .array([[:], ["key": .array([])]]),
            "paths": paths,
            "components": components,
        ]
        return "# Made from the route and option tables: wavecrest openapi > openapi.yaml\n"
            + document.yaml
    }

    /// Every named schema that the routes use, each once.
    var definitions: [(name: String, schema: Schema)] {
        let used =
            [Problem.encoding.schema]
            + routes.flatMap { route in
                [route.schema(), route.failureSchema].compactMap(\.self)
                    + route.bodies.map(\.schema)
            }
        var distinct: [(name: String, schema: Schema)] = []
        for definition in used.flatMap(\.definitions) {
            if let known = distinct.first(where: { $0.name == definition.name }) {
                precondition(
                    known.schema == definition.schema, "Two schemas are named \(known.name)")
            } else {
                distinct.append(definition)
            }
        }
        return distinct
    }

    private var paths: JSON {
        var seen: Set<String> = []
        return .object(
            routes.map(\.path).filter { seen.insert($0).inserted }.map { path in
                let methods = routes.filter { $0.path == path }
                return (path, .object(methods.map { ($0.method.lowercased(), operation($0)) }))
            })
    }

    private var components: JSON {
        let id: JSON = [
            "name": "id", "in": "path", "required": .bool(true),
            "description": "The file's SHA-256 in hex, or demo.",
            "schema": ["type": "string", "pattern": "^([0-9a-fA-F]{64}|demo)$"], "example": "demo",
        ]
        var seen: Set<String> = []
        let uploads = routes.filter { $0.takesBody && seen.insert($0.bodyName).inserted }
        return [
            "securitySchemes": [
                "key": [
                    "type": "http", "scheme": "bearer", "description": "One of WAVECREST_API_KEYS.",
                ]
            ],
            "parameters": .object([("id", id)] + parameters.map { ($0.key, $0.spec.parameter) }),
            "requestBodies": .object(uploads.map { ($0.bodyName, requestBody(of: $0)) }),
            "responses": [
                "NotModified": ["description": "The reply has the ETag that If-None-Match names."],
                "Problem": problem("What went wrong, and the remedy.", Problem.encoding.schema),
            ],
            "schemas": .object(definitions.map { ($0.name, $0.schema.openAPI) }),
        ]
    }

    private func key(of spec: OptionSpec) -> String? { parameters.first { $0.spec == spec }?.key }

    private func reference(_ section: String, _ name: String) -> JSON {
        ["$ref": .string("#/components/\(section)/\(name)")]
    }

    private func operation(_ route: Route) -> JSON {
        // Such as getAudioIdPeaks, for GET /v1/audio/{id}/peaks.
        let words = route.path.split { !$0.isLetter && !$0.isNumber }.filter { $0 != "v1" }
        let operationID = route.method.lowercased() + words.map(capitalized).joined()
        var members: [JSON.Member] = [
            ("operationId", .string(operationID)), ("summary", .string(route.purpose)),
        ]
        let keys = (route.path.contains("{id}") ? ["id"] : []) + route.options.compactMap(key)
        if !keys.isEmpty {
            members.append(("parameters", .array(keys.map { reference("parameters", $0) })))
        }
        if route.takesBody {
            members.append(("requestBody", reference("requestBodies", route.bodyName)))
        }
        return .object(members + [("responses", responses(of: route))])
    }

    private func requestBody(of route: Route) -> JSON {
        [
            "required": .bool(true),
            "description": "The format comes from the content, whatever the Content-Type.",
            "content": .object(route.bodies.map { ($0.mediaType, ["schema": $0.schema.openAPI]) }),
        ]
    }

    private func responses(of route: Route) -> JSON {
        func success(_ description: JSON) -> JSON {
            guard let mediaType = route.mediaType else { return ["description": description] }
            let schema = route.schema() ?? (mediaType.hasPrefix("text/") ? .string : .file)
            let content: JSON = ["schema": schema.openAPI]
            return ["description": description, "content": .object([(mediaType, content)])]
        }
        var replies: [JSON.Member] = [(route.mediaType == nil ? "204" : "200", success("OK"))]
        if case .add = route.action { replies.append(("201", success("The audio is new."))) }
        if case .source = route.action {
            replies.append(("206", success("The range that was asked for.")))
        }
        if route.method == "GET" { replies.append(("304", reference("responses", "NotModified"))) }
        if let failure = route.failureSchema {
            let either = Schema.anyOf([failure, Problem.encoding.schema])
            replies.append(("422", problem("The audio failed, or could not be decoded.", either)))
        }
        return .object(replies + ["4XX", "5XX"].map { ($0, reference("responses", "Problem")) })
    }

    private func problem(_ description: JSON, _ schema: Schema) -> JSON {
        [
            "description": description,
            "content": ["application/problem+json": ["schema": schema.openAPI]],
        ]
    }
}

private func capitalized(_ word: some StringProtocol) -> String {
    word.prefix(1).uppercased() + word.dropFirst()
}

extension Route {
    /// The shape of the problem `check-failed`, for a view that can fail.
    fileprivate var failureSchema: Schema? {
        guard view?.canFail == true else { return nil }
        return schema().map(Problem.schema(withResult:))
    }

    /// The name under which routes with the same `bodies` share them.
    fileprivate var bodyName: String {
        if inputs.count > 1 {
            return inputs.map { capitalized($0.input.name) }.joined(separator: "And")
        }
        if case .add = action { return "AudioOrURL" }
        return view?.takesPrecomputed == true ? "AudioOrAmplitudes" : "Audio"
    }

    /// The forms that the request's body can take.
    fileprivate var bodies: [(mediaType: String, schema: Schema)] {
        guard takesBody else { return [] }
        // The inputs other than the main one may be named in the query instead.
        let parts = inputs.map {
            Schema.Property($0.input.name, .file, isRequired: $0.input.isMain)
        }
        let form: Schema =
            inputs.count > 1
            ? .named("\(bodyName)Form", .object(parts))
            : .named("AudioForm", .object([.init("file", .file)]))
        var bodies = [("application/octet-stream", Schema.file), ("multipart/form-data", form)]
        if case .add = action {
            bodies.append(
                ("application/json", .named("AudioURL", .object([.init("url", .string)]))))
        } else if view?.takesPrecomputed == true {
            let amplitudes = Schema.object([
                .init("amplitudes", .list(.number)), .init("duration", .number, isRequired: false),
            ])
            bodies.append(("application/json", .named("Amplitudes", amplitudes)))
        }
        return bodies
    }
}

extension OptionSpec {
    fileprivate var parameter: JSON {
        let value: JSON =
            switch schema {
            case .flag: ["type": "boolean"]
            case .integer(let range):
                [
                    "type": "integer", "minimum": .integer(range.lowerBound),
                    "maximum": .integer(range.upperBound),
                ]
            case .number(let range):
                [
                    "type": "number", "minimum": .number(range.lowerBound),
                    "maximum": .number(range.upperBound),
                ]
            case .choice(let names): ["type": "string", "enum": .array(names.map(JSON.string))]
            case .text(_, let example): ["type": "string", "examples": .array([.string(example)])]
            }
        return [
            "name": .string(name), "in": "query", "description": .string(help),
            "schema": isRepeatable ? ["type": "array", "items": value] : value,
        ]
    }
}
