import WavecrestDecoding
import WavecrestSchemas
import WavecrestStore
import WavecrestViews

// The JSON of the routes that are not views.

/// What `GET /v1/audio/{id}`, `POST /v1/audio` and the pin routes say, inside an `AudioReply`.
struct Description: JSONObject {
    let audio: ResolvedAudio
    /// What this replica has of the audio.
    let stored: StoragePolicy.Extent
    let isPinned: Bool
    /// Whether the source was pinned, and has been dropped as damaged.
    let hasLostSource: Bool

    static let schemaName = "Description"
    static let members: [Member<Self>] = [
        Member("frames", .integer, \.audio.summarized.info.frames),
        Member("format", .string, \.audio.summarized.info.format),
        Member("bytes", .integer, \.audio.record.sourceSize),
        Member("stored", .cases, \.stored),
        Member("pinned", .boolean, \.isPinned),
        .optional("sourceLost", .boolean) { $0.hasLostSource ? true : nil },
        .inline { MetadataResult($0.audio.summarized.metadata) },
    ]
}

/// The reply of `/v1/cache`.
struct Usage: JSONObject {
    let usage: StoreUsage

    static let schemaName = "Usage"
    static let members: [Member<Self>] = [
        Member("bytes", .integer, \.usage.bytes),
        Member("budget", .nullable(.integer), \.usage.budget),
        Member("entries", .integer, \.usage.entries),
        Member("pinnedBytes", .integer, \.usage.pinnedBytes),
    ]
}

/// The reply of `/healthz` and `/readyz`.
struct Health: JSONObject {
    static let schemaName = "Status"
    static let members: [Member<Self>] = [Member("status", .string) { _ in "ok" }]
}
