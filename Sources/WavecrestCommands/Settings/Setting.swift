import WavecrestFetching
import WavecrestOptions
import WavecrestService
import WavecrestViews

/// One row of the table of settings.
struct Setting: Sendable {
    let spec: OptionSpec
    let variable: String
    /// A secret has no flag, can be read from the file that `NAME_FILE` names, and is never
    /// printed.
    let isSecret: Bool
    let expected: String
    /// Parses the text and stores the value. Returns false if the text is not valid.
    let apply: @Sendable (String, inout Settings) -> Bool

    init<Value>(
        _ name: String, _ kind: ValueKind<Value>,
        _ path: any WritableKeyPath<Settings, Value> & Sendable, _ help: String,
        secret: Bool = false
    ) {
        spec = Option(name, kind, help).spec
        isSecret = secret
        expected = kind.expected
        variable =
            (name.hasPrefix("aws") ? "" : "WAVECREST_")
            + String(Spelling.kebab(name).uppercased().map { $0 == "-" ? "_" : $0 })
        apply = { text, settings in kind.parse(text).map { settings[keyPath: path] = $0 } != nil }
    }

    /// The settings that bear on the view commands too.
    static let limits = [
        Setting(
            "workers", .integer(1...1024), \.service.workers,
            "Decoding processes. Default the CPUs that the cgroup allows."),
        Setting(
            "maxUpload", .size, \.service.maxUpload, "The largest upload or download. Default 8GiB."
        ),
        Setting(
            "maxDecodeDuration", ValueKind.duration.map { Double($0) },
            \.service.decodeLimits.maxDuration, "The longest audio. Default 48h."),
        Setting(
            "maxChannels", .integer(1...1024), \.service.decodeLimits.maxChannels,
            "The most channels. Default 64."),
        Setting(
            "maxPixels", .integer(1...1_000_000_000), \.service.maxPixels,
            "The largest picture. Default 32000000."),
        Setting(
            "ffmpegLibraries", .flag, \.service.usesFFmpegLibraries,
            "Whether workers may load libavformat and libavcodec. With false they run the ffmpeg program. Default true."
        ),
        Setting(
            "userAgent", .word("TEXT", spaces: true), \.service.userAgent,
            "Sent when a URL is fetched. Default Wavecrest/VERSION."),
    ]

    static let address = [
        Setting(
            "host", .word("ADDRESS"), \.service.host,
            "Where to listen; 0.0.0.0 or :: is everywhere. Default 127.0.0.1."),
        Setting(
            "port", .integer(0...65535), \.service.port,
            "0 takes a free one. Default PORT, or 8080."),
    ]

    static let keys = [
        Setting(
            "apiKeys", .keys, \.service.apiKeys, "Bearer keys. With any key the service is closed.",
            secret: true),
        Setting(
            "signingKeys", .keys, \.service.signingKeys,
            "The first signs and all verify. Default the API keys.", secret: true),
    ]

    static let all = address + storage + limits + fetching + keys + access + bucket + operation

    private static let storage = [
        Setting(
            "storeDir", .word("DIR", spaces: true), \.service.storeDirectory,
            "Default wavecrest in the XDG data folder."),
        Setting(
            "storeBudget", ValueKind.budget.or("unbounded"), \.service.storeBudget,
            "What the store may hold, or unbounded. Default 2GiB."),
        Setting(
            "memory", .memory, \.service.memory,
            "What the server and its workers may take together. Default 512MB."),
        Setting(
            "memoryCache", .size, \.service.memoryCache,
            "The part of it for rendered replies, and as much again for summaries. Default 64MiB."),
        Setting(
            "keepSource", .flag, \.service.keepsSource,
            "Whether the audio is stored beside its summary. Default true."),
        Setting(
            "serveSource", .flag, \.service.servesSource,
            "Whether stored audio can be played. Default true."),
        Setting(
            "queue", .integer(0...100_000), \.service.queue,
            "Jobs of one kind that may wait for a place. Default 64."),
    ]

    private static let fetching = [
        Setting(
            "allowedHosts", .hosts, \.service.allowedHosts,
            "Hosts that URLs may name, or none. Default any public host."),
        Setting(
            "allowedNetworks", .networks, \.service.allowedNetworks,
            "Private networks that URLs may reach. Default none."),
        Setting(
            "urlTtl", .duration, \.service.urlLifetime,
            "How long a URL's audio is used before its origin is asked again. Default 1h."),
        Setting(
            "maxLive", .integer(1...4096), \.service.maxLive,
            "How many URLs may be followed with live=true at once. One origin gets half. Default 64."
        ),
        Setting(
            "liveHistory", .duration, \.service.liveHistory,
            "How much of each followed URL's waveform is kept. Default 30m."),
    ]

    private static let access = [
        Setting(
            "publicUrl", .publicURL, \.service.publicURL,
            "Where users reach the service, with any path prefix. Default none: links are relative."
        ),
        Setting(
            "publicRead", .flag, \.service.publicRead,
            "Lets anyone read every view of a closed service except source. Default false."),
        Setting(
            "corsOrigins", .origins, \.service.corsOrigins,
            "Pages that may read replies. Default *."),
        Setting(
            "uploadOrigins", .origins, \.service.uploadOrigins,
            "Pages that may upload to an open service. Default none."),
        Setting(
            "openAdmin", .flag, \.service.openAdmin,
            "Lets any peer of an open service pin, delete and clear. Default false."),
        Setting(
            "cacheMaxAge", .duration, \.service.cacheMaxAge,
            "How long browsers and proxies may keep a view. Default 24h."),
    ]

    private static let bucket = [
        Setting(
            "s3Url", .word("URL"), \.bucket.url,
            "A bucket that replicas share, as http://host:port/bucket[/prefix]. Default none."),
        Setting("s3Region", .word("REGION"), \.bucket.region, "Default AWS_REGION, or us-east-1."),
        Setting(
            "awsAccessKeyId", .word("KEY"), \.bucket.accessKey, "For the bucket.", secret: true),
        Setting(
            "awsSecretAccessKey", .word("KEY"), \.bucket.secretKey, "For the bucket.", secret: true),
        Setting(
            "awsSessionToken", .word("KEY"), \.bucket.sessionToken,
            "For the bucket, with temporary credentials.", secret: true),
    ]

    private static let operation = [
        Setting("logFormat", .cases, \.logFormat, "Default text on a terminal, else json."),
        Setting("logLevel", .cases, \.logLevel, "Default info."),
        Setting(
            "accessLog", .flag, \.service.accessLog, "Whether each request is logged. Default true."
        ),
        Setting(
            "shutdownGrace", .duration, \.shutdownGrace,
            "How long requests may go on after SIGTERM. Default 25s."),
        Setting(
            "shutdownDelay", .duration, \.shutdownDelay,
            "For how much of that it goes on listening, while /readyz fails. Default 1s."),
    ]
}
