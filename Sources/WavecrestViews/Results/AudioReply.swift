import WavecrestDecoding
import WavecrestSchemas

/// How the server names some audio in its replies. Commands store nothing, so their audio has none.
package struct AudioIdentity: Sendable {
    package let id: String
    /// The URL of each view of this audio, by the view's name.
    package let links: [(name: String, value: String)]
    /// A token for those views, in a reply to a key.
    package let token: String?

    package init(id: String, links: [(name: String, value: String)], token: String?) {
        self.id = id
        self.links = links
        self.token = token
    }
}

/// A reply in Wavecrest's own ("native") JSON: the members that every such reply has, around
/// those of one view, which `Body` declares.
package struct AudioReply<Body: JSONObject>: JSONObject, ViewResult {
    package let identity: AudioIdentity?
    package let info: AudioInfo
    package let body: Body

    package init(identity: AudioIdentity?, info: AudioInfo, body: Body) {
        self.identity = identity
        self.info = info
        self.body = body
    }

    package var warnings: [AudioWarning] { info.warnings }

    package static var schemaName: String { Body.schemaName }
    package static var members: [Member<Self>] {
        [
            .optional("id", .string) { $0.identity?.id },
            .inline { AudioFacts(info: $0.info) },
            .inline { $0.body },
            Member("warnings", .list(AudioWarning.encoding)) { $0.warnings },
            .optional("links", .dictionary.named("Links")) { $0.identity?.links },
            .optional("token", .string) { $0.identity?.token },
        ]
    }
}

extension Audio {
    /// Wraps the members of a view in a native reply about this audio.
    package func reply<Body>(_ info: AudioInfo, _ body: Body) -> AudioReply<Body> {
        AudioReply(identity: identity, info: info, body: body)
    }
}

/// What every native reply says of its audio. The last three members appear only where they
/// matter: for a file that starts late, and for one with several tracks.
private struct AudioFacts: JSONObject {
    let info: AudioInfo

    static let schemaName = "AudioFacts"
    static let members: [Member<Self>] = [
        Member("duration", .number, \.info.duration),
        Member("sampleRate", .integer, \.info.sampleRate),
        Member("channelCount", .integer, \.info.channelCount),
        .optional("startTime", .number) { $0.info.startTime == 0 ? nil : $0.info.startTime },
        .optional("track", .list(.integer)) { $0.info.tracks.isEmpty ? nil : $0.info.tracksRead },
        .optional("tracks", .list(Track.encoding)) {
            $0.info.tracks.isEmpty ? nil : $0.info.tracks
        },
    ]
}

extension Track: JSONObject {
    package static let schemaName = "Track"
    package static let members: [Member<Self>] = [
        Member("number", .integer, \.number),
        Member("format", .string, \.format),
        Member("channelCount", .integer, \.channelCount),
        Member("language", .nullable(.string), \.language),
        Member("title", .nullable(.string), \.title),
        Member("default", .boolean, \.isDefault),
    ]
}

extension AudioWarning: JSONObject {
    package static let schemaName = "AudioWarning"
    package static let members: [Member<Self>] = [
        // Not an enum in the schema, so that a new code does not break a generated client.
        Member("code", .string, \.code.rawValue),
        Member("message", .string, \.message),
    ]
}
