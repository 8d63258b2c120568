import WavecrestDecoding
import WavecrestOptions
import WavecrestViews

/// The options by which a query names one input, chooses its track, and shows a token for it.
///
/// For the main input they are `url`, `track` and `token`, and the id is in the path. For an input
/// whose option is `against` they are `against` (the id), `againstUrl`, `againstTrack` and
/// `againstToken`.
final class InputOptions: Sendable {
    /// What a query gave for these options.
    struct Values {
        let input: Input
        let id: String?
        let url: String?
        let tracks: TrackSelection
    }

    static let audio = InputOptions(.audio)

    let input: Input
    /// Nil for the main input.
    let id: Option<String>?
    let url: Option<String>
    let track: Option<TrackSelection>
    let token: Option<String>

    init(_ input: Input) {
        self.input = input
        track = input.trackOption
        id = input.option.map {
            Option($0, .text("ID", example: "demo", longest: 64), "The id of \(input.name).")
        }
        url =
            input.isMain
            ? RouteOptions.url
            : Option(
                input.optionName("url"), RouteOptions.url.kind,
                "The http or https address of \(input.name).")
        token =
            input.isMain
            ? RouteOptions.token
            : Option(
                input.optionName("token"), RouteOptions.token.kind,
                "Allows this view of \(input.name).")
    }

    /// What every route of a view takes for this input. The main input's `url` and `token` are not
    /// among them, since only some of the routes take those.
    var specs: [OptionSpec] {
        guard let id else { return [track.spec] }
        return [id.spec, url.spec, track.spec, token.spec]
    }

    func values(in options: Options) throws(OptionError) -> Values {
        // Access is judged on the id if there is one. A URL beside it would not have been checked.
        if let id { try options.requireNotBoth(id, url) }
        // `Access` has used the token. Reading it here keeps it from being refused as unused.
        _ = try options.value(token)
        return Values(
            input: input, id: try id.flatMap(options.value), url: try options.value(url),
            tracks: try options.value(track) ?? .default)
    }

    /// The error for a GET that does not name this input.
    func missingError(for route: Route) -> OptionError {
        guard let id else {
            return url.error(
                "No audio is named. Add \(option: url)=…, or use /v1/audio/{id}/\(route.name); "
                    + "the id demo always works.")
        }
        return id.error(
            "No audio is named for \(input.name). Add \(option: id)=ID or \(option: url)=….")
    }
}
