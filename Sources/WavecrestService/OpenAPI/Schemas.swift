import WavecrestText
import WavecrestViews

/// The shapes of bodies and replies, for the API description.
enum Schemas {
    private static let (number, integer, string, flag) = (
        type("number"), type("integer"), type("string"), type("boolean")
    )
    private static let figure: JSON = ["type": .array(["number", "null"])]
    private static let numbers = list(number)
    private static let ranges = list(object(["start": number, "end": number]))

    static let responses: JSON = [
        "NotModified": ["description": "The reply has the ETag that If-None-Match names."],
        "Problem": [
            "description": "What went wrong, and the remedy.",
            "content": ["application/problem+json": ["schema": named("Problem")]],
        ],
    ]

    static let bodies: JSON = [
        "Audio": body(orJSON: nil),
        "AudioOrURL": body(orJSON: object(["url": string])),
        "AudioOrAmplitudes": body(
            orJSON: object(["amplitudes": numbers], optional: ["duration": number])),
    ]

    static let all: JSON = [
        "Problem": object(
            [
                "title": string, "status": integer,
                "code": ["enum": .array(Problem.Code.allCases.map { .string($0.rawValue) })],
                "detail": string,
            ],
            optional: ["option": string, "originStatus": integer, "requestId": string]),
        "Audio": object(
            [
                "id": string, "duration": number, "sampleRate": integer, "channelCount": integer,
                "warnings": list(object(["code": string, "message": string])),
                "links": ["type": "object", "additionalProperties": string],
            ], optional: ["token": string]),
        "Description": audio([
            "frames": integer, "format": string, "bytes": integer,
            "stored": ["enum": .array(Storing.Extent.allCases.map { .string($0.rawValue) })],
            "pinned": flag,
        ]),
        "Peaks": anyOf(
            audio(
                ["start": number, "end": number, "amplitudes": numbers, "peaks": numbers],
                optional: [
                    "channels": list(object(["min": numbers, "max": numbers, "rms": numbers]))
                ]),
            object(["peaks": list(numbers), "duration": number, "sampleRate": integer]),
            object([
                "version": integer, "channels": integer, "sample_rate": integer,
                "samples_per_pixel": integer,
                "bits": integer, "length": integer, "data": list(integer),
            ]), object(["waveform": anyOf(string, list(integer)), "duration": number])),
        "Spectrum": audio(
            [
                "edges": numbers, "frequencies": numbers, "decibels": numbers, "bands": numbers,
                "amplitude": number, "peakFrequency": figure, "fftSize": integer,
            ], optional: ["time": number, "start": number, "end": number]),
        "Spectrogram": anyOf(
            audio([
                "start": number, "end": number, "fftSize": integer, "times": numbers,
                "edges": numbers, "frequencies": numbers, "decibels": list(numbers),
            ]),
            list(list(list(integer)))),
        "Analysis": audio([
            "start": number, "end": number, "loudness": figure, "loudnessRange": figure,
            "truePeak": figure, "samplePeak": figure,
            "rms": figure,
            "dcOffset": figure, "clippedSamples": integer, "leadingSilence": number,
            "trailingSilence": number,
            "clips": ranges, "silenceCount": integer, "silences": ranges,
            "stereoCorrelation": figure,
        ]),
        "Check": audio([
            "passed": flag,
            "checks": list(
                object(
                    ["name": string, "limit": [:], "actual": [:], "passed": flag],
                    optional: ["message": string, "faults": ranges])),
        ]),
        "Usage": object([
            "bytes": integer, "budget": figure, "entries": integer, "pinnedBytes": integer,
        ]),
        "Status": object(["status": string]),
    ]

    /// Of a route that answers in JSON.
    static func reply(of route: Route) -> JSON {
        switch route.action {
        case .view: named(route.name.prefix(1).uppercased() + route.name.dropFirst())
        case .usage, .clear: named("Usage")
        case .health, .readiness: named("Status")
        default: named("Description")
        }
    }

    static func reference(_ section: String, _ name: String) -> JSON {
        ["$ref": .string("#/components/\(section)/\(name)")]
    }

    private typealias Properties = KeyValuePairs<String, JSON>

    private static func named(_ name: String) -> JSON { reference("schemas", name) }
    private static func type(_ name: JSON) -> JSON { ["type": name] }
    private static func list(_ items: JSON) -> JSON { ["type": "array", "items": items] }
    private static func anyOf(_ shapes: JSON...) -> JSON { ["anyOf": .array(shapes)] }

    private static func object(_ required: Properties, optional: Properties = [:]) -> JSON {
        [
            "type": "object", "required": .array(required.map { .string($0.key) }),
            "properties": .object((Array(required) + optional).map { ($0.key, $0.value) }),
        ]
    }

    private static func audio(_ required: Properties, optional: Properties = [:]) -> JSON {
        ["allOf": .array([named("Audio"), object(required, optional: optional)])]
    }

    private static func body(orJSON json: JSON?) -> JSON {
        let file: JSON = ["type": "string", "format": "binary"]
        let forms: [JSON.Member] = [
            ("application/octet-stream", ["schema": file]),
            ("multipart/form-data", ["schema": object(["file": file])]),
        ]
        return [
            "required": .bool(true),
            "description": "The format comes from the content, whatever the Content-Type.",
            "content": .object(forms + (json.map { [("application/json", ["schema": $0])] } ?? [])),
        ]
    }
}
