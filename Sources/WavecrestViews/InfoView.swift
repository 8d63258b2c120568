import WavecrestDecoding
import WavecrestOptions
import WavecrestSchemas

/// What `wavecrest info` prints. It has no route, since the server's description of stored audio
/// has the same members.
package struct InfoView: JSONView {
    package struct Info: JSONObject {
        let described: DescribedAudio

        package static let schemaName = "Info"
        package static let members: [Member<Self>] = [
            Member("frames", .integer, \.described.info.frames),
            Member("format", .string, \.described.info.format),
            .inline { MetadataResult($0.described.metadata) },
        ]
    }

    package let name = "info"
    package let purpose = "The length, format, tracks, tags and chapters, as JSON."
    package let options: [OptionSpec] = []
    package let takesManyFiles = true

    package init() {}

    package func prepare(_ options: Options) -> Computation<AudioReply<Info>> {
        { inputs in
            let described = try await inputs.main.run(MetadataJob())
            return inputs.main.reply(described.info, Info(described: described))
        }
    }
}
