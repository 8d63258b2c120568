import WavecrestOptions
import WavecrestText
import WavecrestViews

/// Makes the ready URLs of a recording's views.
struct Links: Sendable {
    /// Empty while links are relative.
    let base: String
    let signer: Signer?
    private let views: [String]

    init(_ configuration: Configuration, views: [String]) {
        (base, signer) = (configuration.publicURL?.text ?? "", configuration.signer)
        self.views = views.filter { $0 != "source" || configuration.servesSource }
    }

    /// `id` and `links`; for a key the links are signed, and there is a `token` too.
    func identity(of recording: Recording, for grant: Grant) -> [JSON.Member] {
        let (name, signer) = (recording.name, grant.hasKey && recording.isKept ? signer : nil)
        let links: [JSON.Member] = (recording.isKept ? views : []).map { view in
            let path = "/v1/audio/\(name)/\(view)"
            return (view, .string(base + (signer?.signed(path, expires: grant.expires) ?? path)))
        }
        let members: [JSON.Member] = [("id", .string(name)), ("links", .object(links))]
        guard let signer else { return members }
        let families = Set(views.map(family)).sorted()
        return members + [
            ("token", .string(signer.token(for: name, views: families, expires: grant.expires)))
        ]
    }
}

extension Grant {
    /// With a key, what is handed on lasts as long as `linkExpires` says.
    func limited(by options: Options) throws(OptionError) -> Grant {
        guard let seconds = try options.value(RouteOptions.linkExpires) else { return self }
        guard hasKey else {
            throw RouteOptions.linkExpires.error(
                "linkExpires has no effect here, since only replies to a key carry signed links. Leave it out."
            )
        }
        return Grant(credential: credential, expires: unixTime() + seconds, mayHear: mayHear)
    }
}
