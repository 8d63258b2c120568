import WavecrestDecoding
import WavecrestOptions
import WavecrestViews

/// Makes the `id`, `links` and `token` of native replies.
final class Links: Sendable {
    /// What every link begins with. Empty unless `PUBLIC_URL` is set, so that links are relative.
    let base: String
    private let signer: Signer?
    private let linkedViews: [String]
    private let tokenViews: [String]

    init(_ configuration: Configuration, table: RouteTable) {
        base = configuration.publicURL?.text ?? ""
        signer = configuration.signer
        func isServed(_ view: String) -> Bool { view != "source" || configuration.servesSource }
        linkedViews = table.linkedViewNames.filter(isServed)
        tokenViews = Set(table.viewNames.filter(isServed).map(family)).sorted()
    }

    /// Audio that is not stored has no links. In a reply to a key, the links are signed and there
    /// is a token, so that the key's holder can hand them to a browser.
    func identity(of audio: ResolvedAudio, for grant: Grant) -> AudioIdentity {
        let id = audio.record.name
        guard audio.isStored else { return AudioIdentity(id: id, links: [], token: nil) }
        let signer = grant.hasKey ? signer : nil
        let query = audio.requestedTracks.optionValue.map { "?track=\($0)" } ?? ""
        let links = linkedViews.map { view in
            // The source is always the whole file, with all its tracks.
            let target = "/v1/audio/\(id)/\(view)\(view == "source" ? "" : query)"
            return (view, base + (signer?.signed(target, expires: grant.expires) ?? target))
        }
        let token = signer?.token(for: id, views: tokenViews, expires: grant.expires)
        return AudioIdentity(id: id, links: links, token: token)
    }
}

extension Grant {
    /// Applies the option `linkExpires`, which limits the life of the links and the token in a
    /// reply to a key.
    func limited(by options: Options) throws(OptionError) -> Grant {
        guard let seconds = try options.value(RouteOptions.linkExpires) else { return self }
        guard hasKey else {
            throw RouteOptions.linkExpires.error(
                "\(option: RouteOptions.linkExpires) has no effect here, since only replies to a key "
                    + "carry signed links. Leave it out.")
        }
        var grant = self
        grant.expires = unixTime() + seconds
        return grant
    }
}
