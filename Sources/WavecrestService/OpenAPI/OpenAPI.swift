import WavecrestOptions
import WavecrestText
import WavecrestViews

/// The API description, made from the tables that run the service.
package struct OpenAPI {
    static let fileName = "openapi.yaml"

    private let routes: [Route]
    /// Views may give one name to options that differ, so each gets a key of its own.
    private var parameters: [(key: String, spec: OptionSpec)] = []

    package init(_ table: RouteTable) {
        routes = table.routes
        for spec in routes.flatMap(\.options) where key(of: spec) == nil {
            let namesakes = parameters.count { $0.spec.name == spec.name }
            parameters.append((namesakes == 0 ? spec.name : "\(spec.name)\(namesakes + 1)", spec))
        }
    }

    package var yaml: String {
        var seen: Set<String> = []
        let paths: [JSON.Member] = routes.map(\.path).filter { seen.insert($0).inserted }.map {
            path in
            (
                path,
                .object(
                    routes.filter { $0.path == path }.map {
                        ($0.method.lowercased(), operation($0))
                    })
            )
        }
        let id: JSON = [
            "name": "id", "in": "path", "required": .bool(true),
            "description": "The file's SHA-256 in hex, or demo.",
            "schema": ["type": "string", "pattern": "^([0-9a-fA-F]{64}|demo)$"], "example": "demo",
        ]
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
            "paths": .object(paths),
            "components": [
                "securitySchemes": [
                    "key": [
                        "type": "http", "scheme": "bearer",
                        "description": "One of WAVECREST_API_KEYS.",
                    ]
                ],
                "parameters": .object(
                    [("id", id)] + parameters.map { ($0.key, $0.spec.parameter) }),
                "requestBodies": Schemas.bodies, "responses": Schemas.responses,
                "schemas": Schemas.all,
            ],
        ]
        return "# Made from the route and option tables: wavecrest openapi > openapi.yaml\n"
            + document.yaml
    }

    private func key(of spec: OptionSpec) -> String? { parameters.first { $0.spec == spec }?.key }

    private func operation(_ route: Route) -> JSON {
        let words = route.path.split { !$0.isLetter && !$0.isNumber }.filter { $0 != "v1" }
        var members: [JSON.Member] = [
            (
                "operationId",
                .string(
                    route.method.lowercased()
                        + words.map { $0.prefix(1).uppercased() + $0.dropFirst() }.joined())
            ),
            ("summary", .string(route.purpose)),
        ]
        let keys = (route.path.contains("{id}") ? ["id"] : []) + route.options.compactMap(key)
        if !keys.isEmpty {
            members.append(("parameters", .array(keys.map { Schemas.reference("parameters", $0) })))
        }
        if route.permission == .upload {
            let body =
                route.path == "/v1/audio"
                ? "AudioOrURL" : route.name.hasPrefix("waveform") ? "AudioOrAmplitudes" : "Audio"
            members.append(("requestBody", Schemas.reference("requestBodies", body)))
        }
        return .object(members + [("responses", responses(of: route))])
    }

    private func responses(of route: Route) -> JSON {
        func reply(_ status: String, _ description: JSON) -> JSON.Member {
            guard let mediaType = route.mediaType else {
                return (status, ["description": description])
            }
            let content: JSON =
                mediaType == "application/json" ? ["schema": Schemas.reply(of: route)] : [:]
            return (
                status, ["description": description, "content": .object([(mediaType, content)])]
            )
        }
        var replies = [reply(route.mediaType == nil ? "204" : "200", "OK")]
        if case .store = route.action { replies.append(reply("201", "The audio is new.")) }
        if case .source = route.action {
            replies.append(reply("206", "The range that was asked for."))
        }
        if route.method == "GET" {
            replies.append(("304", Schemas.reference("responses", "NotModified")))
        }
        return .object(
            replies + ["4XX", "5XX"].map { ($0, Schemas.reference("responses", "Problem")) })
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
