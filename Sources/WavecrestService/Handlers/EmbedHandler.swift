import WavecrestHTTP
import WavecrestOptions
import WavecrestText
import WavecrestViews
import WavecrestWaveform
import WavecrestWeb

/// Answers `embed` with a page that holds one player, and passes on no more than its caller's rights.
struct EmbedHandler: Sendable {
    private typealias Pair = Options.Pair

    /// The options whose attributes have other names, since HTML has taken theirs.
    private static let renamed = ["style": "waveform-style", "title": "label"]
    private static let sizeOptions = ["width", "height", "dpr"]

    let finder: Finder
    let links: Links
    let policy: CachePolicy
    let catalog: Catalog
    let maxPixels: Int

    /// In points of two pixels, since cards show it small: 1200 × 630 pixels, if so many are allowed.
    private var previewSize: (width: Int, height: Int) {
        let scale = min(1, (Double(maxPixels) / (1200 * 630)).squareRoot())
        return (Int(600 * scale), Int(315 * scale))
    }

    func answer(_ exchange: Exchange) async throws -> Response {
        for view in [catalog.svg, catalog.png] { _ = try view.plan(exchange.options) }
        let subject = try await finder.subject(of: exchange)
        // Stored audio is checked now. A URL is left to the player, which shows its progress.
        let recording =
            exchange.call.id == nil
            ? nil : try await finder.recording(of: subject, trace: exchange.trace)
        _ = try recording?.summarized.info.frames(in: TimeRange(exchange.options))
        let page = fill(
            WebFiles.embedTemplate,
            with: try slots(exchange))
        return Representation(
            Array(page.utf8), mediaType: "text/html", for: exchange.request, of: recording
        )
        .response(to: exchange.request, cacheControl: policy.control(for: exchange.grant))
    }

    /// As HTML.
    private func slots(_ exchange: Exchange) throws -> [String: String] {
        let (id, url) = (exchange.call.id, try exchange.options.value(RouteOptions.url))
        // Relative, so that it holds under any prefix.
        let root = id == nil ? "../" : "../../../"
        let drawing = exchange.options.given.filter { pair in
            (catalog.svg.options + catalog.png.options).contains { $0.name == pair.name }
        }
        // The sound of a URL comes from its origin, which the caller has named itself.
        let sound =
            url
            ?? (exchange.grant.mayHear ? root + link(to: "source", [], exchange).dropFirst() : nil)

        var attributes: [Pair] = [id.map { ("audio-id", $0) } ?? ("src", url ?? "")]
        if let token = token(for: exchange.call.tokenSubject(url: url), exchange.grant) {
            attributes.append(("token", token))
        }
        attributes += exchange.options.given.filter { $0.name == RouteOptions.store.name }
        if sound == nil { attributes.append(("muted-source", "")) }
        attributes += drawing.filter { $0.name != WaveformView.markerOption.name }
            .map { (Self.renamed[$0.name] ?? Spelling.kebab($0.name), $0.value) }
        if exchange.options.contains(WaveformView.markerOption) {
            attributes.append(("markers", try WaveformView.markersAttribute(exchange.options).text))
        }

        // Link previews have one size, and do not show transparency well.
        let size = previewSize
        var preview = drawing.filter { !Self.sizeOptions.contains($0.name) }
        preview += [("width", "\(size.width)"), ("height", "\(size.height)"), ("dpr", "2")]
        if !preview.contains(where: { $0.name == "background" }) {
            preview.append(("background", "ffffff"))
        }
        return [
            "root": root, "title": escaped(drawing.first { $0.name == "title" }?.value ?? "Audio"),
            "width": "\(2 * size.width)", "height": "\(2 * size.height)",
            "snapshot": try escaped(
                root
                    + link(to: catalog.svg.name, taken(drawing, by: catalog.svg), exchange)
                    .dropFirst()),
            "absoluteSnapshot": try escaped(
                origin(of: exchange.request)
                    + link(to: catalog.png.name, taken(preview, by: catalog.png), exchange)),
            "attributes": attributes.map { "\($0.name)=\"\(escaped($0.value))\"" }.joined(
                separator: " "),
            "audio": sound.map {
                "<audio controls preload=\"none\" src=\"\(escaped($0))\"></audio>"
            } ?? "",
        ]
    }

    /// Leaves out what `view` would refuse as having no effect.
    private func taken(_ pairs: [Pair], by view: WaveformView) throws -> [Pair] {
        let listed = pairs.filter { pair in view.options.contains { $0.name == pair.name } }
        let options = try Options(listed, table: view.options, owner: view.name)
        _ = try view.plan(options)
        return options.used
    }

    /// The path and query of another view of the same audio.
    private func link(to view: String, _ options: [Pair], _ exchange: Exchange) -> String {
        let passed = [
            RouteOptions.url.name, RouteOptions.cacheKey.name, RouteOptions.store.name,
            RouteOptions.token.name,
        ]
        let query = (exchange.options.given.filter { passed.contains($0.name) } + options)
            .map { "\($0.name)=\(Query.encode($0.value))" }.joined(separator: "&")
        let target =
            (exchange.call.id.map { "/v1/audio/\($0)/" } ?? "/v1/") + view
            + (query.isEmpty ? "" : "?\(query)")
        guard exchange.grant.isVouchedFor, let signer = links.signer else { return target }
        return signer.signed(target, expires: exchange.grant.expires)
    }

    private func token(for subject: String, _ grant: Grant) -> String? {
        switch grant.credential {
        case .none: nil
        case .token(let token): token.text
        case .key, .signature:
            links.signer?.token(
                for: subject, views: grant.mayHear ? ["peaks", "source"] : ["peaks"],
                expires: grant.expires)
        }
    }

    private func origin(of request: Request) -> String {
        guard links.base.isEmpty else { return links.base }
        let scheme = request.headers["X-Forwarded-Proto"] == "https" ? "https" : "http"
        return request.headers["Host"].flatMap { PublicURL("\(scheme)://\($0)") }?.origin ?? ""
    }

    /// In one pass, so that no value is taken for a slot.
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
