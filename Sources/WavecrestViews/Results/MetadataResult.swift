import WavecrestDecoding
import WavecrestSchemas

/// The tags, chapters, bit depth and bit rate in a description and in `wavecrest info`.
package struct MetadataResult: JSONObject {
    private let metadata: Metadata?

    /// With nil every member is `null`. That is the case for a summary that an earlier version
    /// stored and whose source is gone.
    package init(_ metadata: Metadata?) { self.metadata = metadata }

    package static let schemaName = "Metadata"
    package static let members: [Member<Self>] = [
        Member("tags", .nullable(Tags.encoding)) { $0.metadata.map(Tags.init) },
        Member("chapters", .nullable(.list(Chapter.encoding))) { $0.metadata?.chapters },
        Member("bitDepth", .nullable(.integer)) { $0.metadata?.bitDepth },
        Member("bitRate", .nullable(.integer)) { $0.metadata?.bitRate },
    ]
}

struct Tags: JSONObject {
    let metadata: Metadata

    static let schemaName = "Tags"
    static let members: [Member<Self>] = [
        Member("title", .nullable(.string), \.metadata.title),
        Member("artist", .nullable(.string), \.metadata.artist),
        Member("album", .nullable(.string), \.metadata.album),
    ]
}

extension Chapter: JSONObject {
    package static let schemaName = "Chapter"
    package static let members: [Member<Self>] = [
        Member("start", .number, \.start),
        Member("end", .number, \.end),
        Member("title", .nullable(.string), \.title),
    ]
}
