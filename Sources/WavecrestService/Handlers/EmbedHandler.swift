import WavecrestHTTP
import WavecrestOptions
import WavecrestText
import WavecrestViews
import WavecrestWaveform
import WavecrestWeb

/// Answers `embed` with a page that holds one player.
///
/// The page makes further requests, for peaks, sound and pictures. The token and the signed links
/// that it gets for them allow no more, and last no longer, than the caller's own credential.
struct EmbedHandler: Sendable {
    private typealias Pair = Options.Pair

    /// The options whose attributes have other names, because `style` and `title` mean something
    /// else on every HTML element.
    private static let renamed = ["style": "waveform-style", "title": "label"]
    private static let sizeOptions = ["width", "height", "dpr", "padding"]
    private static let controlsOption = Option(
        "controls", .choice(["all", "extended", "play", "time", "none"].map { ($0, $0) }),
        "The player's controls. Default all, which is the play button and the time.")
    private static let exclusiveOption = Option(
        "exclusive", .flag, "Pauses other such players when this one plays. Default false.")

    /// The options that `embed` has besides those of the waveform's pictures.
    static let options = [controlsOption.spec, exclusiveOption.spec] + CardView.ownOptions

    let reader: InputReader
    let resolver: AudioResolver
    let policy: CachePolicy
    let catalog: Catalog
    let publicURL: PublicURL?
    let signer: Signer?
    let maxPixels: Int

    func answer(_ context: RequestContext) async throws -> Response {
        let options = context.options
        // The plans are not used. Making them checks the options as the pictures will.
        for view in [catalog.svg, catalog.png] { _ = try view.plan(options) }
        _ = try options.value(Self.controlsOption)
        _ = try options.value(Self.exclusiveOption)
        let chapters = WaveformView.chaptersOption
        if try options.value(chapters) == true, !context.grant.mayReadTags {
            throw ViewError.tagsForbidden(option: chapters.name)
        }
        let preview = try preview(context)
        let inputs = try await reader.read(context)
        // Stored audio is checked now. A URL is left to the player, which shows its progress.
        let audio =
            context.routed.id == nil
            ? [] : try await resolver.withAudio(of: inputs, trace: context.trace) { $0 }
        _ = try audio.first?.summarized.info.frames(in: TimeRange(context.options))
        let tags = context.grant.mayReadTags ? audio.first?.summarized.metadata : nil
        let title = options.given.first { $0.name == "title" }?.value ?? tags?.title
        let page = fill(
            WebFiles.embedTemplate, with: try slots(context, title: title, preview: preview))
        return Representation(
            Array(page.utf8), mediaType: "text/html", for: context.request, of: audio
        )
        .response(to: context.request, cacheControl: policy.control(for: context.grant))
    }

    /// The link to the picture in link previews: a card for a caller who may see the tags, and else
    /// the plain waveform.
    private func preview(_ context: RequestContext) throws -> String {
        let options = context.options
        var pairs = options.given.filter { !Self.sizeOptions.contains($0.name) }
        if context.grant.mayReadTags, try !catalog.png.drawsRing(options) {
            try CardView.readOwnOptions(options)
            return link(to: catalog.card.name, try taken(pairs, by: catalog.card), context)
        }
        // Link previews have one size, and do not show transparency well.
        let size = catalog.card.fullSize
        pairs += [("width", "\(size.width / 2)"), ("height", "\(size.height / 2)"), ("dpr", "2")]
        if !options.contains(named: "background") { pairs.append(("background", "ffffff")) }
        return link(to: catalog.png.name, try taken(pairs, by: catalog.png), context)
    }

    /// The HTML for each `{{name}}` in the page's template.
    private func slots(_ context: RequestContext, title: String?, preview: String) throws
        -> [String: String]
    {
        let id = context.routed.id
        let url = try context.options.value(RouteOptions.url)
        // The service's root is given as a relative path, so that it is right under any prefix.
        let root = id == nil ? "../" : "../../../"
        let drawing = context.options.given.filter { pair in
            (catalog.svg.options + catalog.png.options).contains { $0.name == pair.name }
        }
        // Audio at a URL is played from that URL, which needs no right to `source`: the caller
        // supplied it.
        let sound =
            url
            ?? (context.grant.mayReadSource
                ? root + link(to: "source", [], context).dropFirst() : nil)

        var attributes: [Pair] = [id.map { ("audio-id", $0) } ?? ("src", url ?? "")]
        if let token = token(for: Token.subject(id: id, url: url), context.grant) {
            attributes.append(("token", token))
        }
        let passed = [
            RouteOptions.store.name, InputOptions.audio.track.name, Self.controlsOption.name,
            Self.exclusiveOption.name,
        ]
        attributes += context.options.given.filter { passed.contains($0.name) }
        // If nothing is stored, asking for the tags would fetch and decode the audio once more.
        if context.grant.mayReadTags, try context.options.peek(RouteOptions.store) != [.nothing] {
            attributes.append(("tags", ""))
        }
        if sound == nil { attributes.append(("muted-source", "")) }
        attributes += drawing.filter { $0.name != WaveformView.markerOption.name }
            .map { (Self.renamed[$0.name] ?? Spelling.kebab($0.name), $0.value) }
        if context.options.contains(WaveformView.markerOption) {
            attributes.append(("markers", try WaveformView.markersAttribute(context.options).text))
        }

        let size = catalog.card.fullSize
        return [
            "root": root, "title": escaped(title ?? "Audio"),
            "titleClass": title == nil ? "unseen" : "",
            "width": "\(size.width)", "height": "\(size.height)",
            "snapshot": try escaped(
                root
                    + link(to: catalog.svg.name, taken(drawing, by: catalog.svg), context)
                    .dropFirst()),
            "preview": escaped(origin(of: context.request) + preview),
            "attributes": attributes.map { "\($0.name)=\"\(escaped($0.value))\"" }.joined(
                separator: " "),
            "audio": sound.map {
                "<audio controls preload=\"none\" src=\"\(escaped($0))\"></audio>"
            } ?? "",
        ]
    }

    /// The options among `pairs` that `view` reads. It would refuse a link that had the others.
    private func taken(_ pairs: [Pair], by view: some View) throws -> [Pair] {
        let listed = pairs.filter { pair in view.options.contains { $0.name == pair.name } }
        let options = try Options(listed, table: view.options, owner: view.name)
        _ = try view.plan(options)
        return options.used
    }

    /// The path and query of another view of the same audio.
    private func link(to view: String, _ options: [Pair], _ context: RequestContext) -> String {
        var passed = [
            RouteOptions.url.name, RouteOptions.cacheKey.name, RouteOptions.store.name,
            RouteOptions.token.name,
        ]
        // The source is always the whole file, with all its tracks.
        if view != "source" { passed.append(InputOptions.audio.track.name) }
        let query = (context.options.given.filter { passed.contains($0.name) } + options)
            .map { "\($0.name)=\(Query.encode($0.value))" }.joined(separator: "&")
        let target =
            (context.routed.id.map { "/v1/audio/\($0)/" } ?? "/v1/") + view
            + (query.isEmpty ? "" : "?\(query)")
        guard context.grant.isVouchedFor, let signer else { return target }
        return signer.signed(target, expires: context.grant.expires)
    }

    /// The token for the page's player: the caller's own, or a new one if a key vouches for it.
    /// Where the source is not served, `card` gives the right to the tags.
    private func token(for subject: String, _ grant: Grant) -> String? {
        switch grant.credential {
        case .none: nil
        case .token(let token): token.text
        case .key, .signature:
            signer?.token(
                for: subject, views: ["peaks", grant.mayReadSource ? "source" : "card"],
                expires: grant.expires)
        }
    }

    /// The service's absolute URL, which link previews need.
    private func origin(of request: Request) -> String {
        if let publicURL { return publicURL.text }
        let scheme = request.headers["X-Forwarded-Proto"] == "https" ? "https" : "http"
        return request.headers["Host"].flatMap { PublicURL("\(scheme)://\($0)") }?.origin ?? ""
    }

    /// Replaces each `{{name}}` in one pass, so that a title such as `{{audio}}` stays text.
    private func fill(_ template: String, with slots: [String: String]) -> String {
        let pieces = template.split(separator: "{{", omittingEmptySubsequences: false)
        return pieces.dropFirst().reduce(String(pieces[0])) { page, piece in
            let name = piece.prefix { $0 != "}" }
            return page + (slots[String(name)] ?? "") + piece.dropFirst(name.count + 2)
        }
    }

    private func escaped(_ text: String) -> String {
        text.xmlEscaped
    }
}
