import WavecrestOptions
import WavecrestStore
import WavecrestViews

/// The options that belong to the service and not to a view.
enum RouteOptions {
    static let url = Option(
        "url", .text("URL", example: "https://example.com/episode.mp3", longest: 8192),
        "The http or https address of the audio.")
    static let cacheKey = Option(
        "cacheKey", .text(example: "episode-12", longest: 1024),
        "Stands in for the URL's query, so that presigned URLs of one object share an entry.")
    static let store = Option<StoragePolicy.Extent>(
        "store", .cases, "What is kept. Default source, or summary if KEEP_SOURCE is false.")
    static let pin = Option<Pinning>(
        "pin",
        ValueKind(
            expected: "true, false or summary", schema: .choice(["true", "false", "summary"])
        ) { text in
            text.lowercased() == "summary"
                ? .summary : ValueKind.flag.parse(text).map { $0 ? .whatIsStored : .nothing }
        }, "Exempts what is stored, or the summary alone, from eviction.")
    static let refresh = Option(
        "refresh", .flag,
        "Asks the origin of the JSON's url now, even if its audio is still fresh. Default false.")
    static let wait = Option(
        "wait", .time,
        "Answers after this long, or once the range is known, with what has been measured so far. "
            + "Default as long as the whole audio takes.")
    static let live = Option(
        "live", .flag,
        "Follows a stream, a live playlist or a growing file, and shows it as it is now. Default false."
    )
    static let last = Option(
        "last", .time,
        "With live, shows only this many of the latest seconds. Default all that are kept."
    )
    static let linkExpires = Option(
        "linkExpires", .duration,
        "How long the links and the token in a reply to a key last. Default for ever.")
    static let token = Option(
        "token", .text(example: "0~peaks~MAC", longest: 1024), "Allows some views of one audio.")
    static let expires = Option(
        "expires", .text("SECONDS", example: "1893456000", longest: 20),
        "When the signature ends, in Unix seconds.")
    static let signature = Option(
        "signature", .text(example: "MAC", longest: 1024), "Allows this one request. It comes last."
    )

    /// `Access` reads these, and an open service ignores them. They are never refused as unused.
    static let credentials = [token, expires, signature]

    enum Pinning: Sendable { case nothing, summary, whatIsStored }
}
