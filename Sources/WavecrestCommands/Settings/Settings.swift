import WavecrestOptions
import WavecrestS3
import WavecrestService
import WavecrestSystem
import WavecrestText
import WavecrestViews

/// The settings as read from flags, variables and an env file, in that order of precedence.
struct Settings {
    private typealias Given = (origin: String, text: String)

    struct Bucket {
        var url = "", region = "us-east-1", accessKey = "", secretKey = "", sessionToken = ""
    }

    static let configOption = Option(
        "config", .word("FILE", spaces: true), "An env file of WAVECREST_NAME=value lines.")
    /// Conventional variables that are used when ours is not set, such as `PORT` for
    /// `WAVECREST_PORT`.
    private static let aliases = [
        "WAVECREST_PORT": ["PORT"], "WAVECREST_S3_REGION": ["AWS_REGION", "AWS_DEFAULT_REGION"],
    ]

    /// Variables that libcurl reads, and that the config file may set too.
    private static let curlNames = [
        "CURL_CA_BUNDLE", "SSL_CERT_FILE", "HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY",
    ]
    private static let ownNames = Setting.all.flatMap {
        [$0.variable] + ($0.isSecret ? ["\($0.variable)_FILE"] : [])
    }

    var service = Configuration()
    var bucket = Bucket()
    var logFormat = Terminal.showsErrors ? Log.Format.text : .json
    var logLevel = Log.Level.info
    var shutdownGrace = 25
    var shutdownDelay = 1
    /// What the config file sets for libcurl, under the names that libcurl reads.
    private(set) var curlVariables: [String: String] = [:]
    /// The paths that secrets were read from, by variable.
    private var secretFiles: [String: String] = [:]
    private var faults: [String] = []

    static func flags(of table: [Setting]) -> [OptionSpec] {
        [configOption.spec] + table.filter { !$0.isSecret }.map(\.spec)
    }

    /// Reads the settings in `table`, and throws all their faults together.
    ///
    /// With the whole table it also refuses names that it does not know.
    init(_ table: [Setting], flags: [Options.Pair] = [], environment: Environment) throws(Failure) {
        service.workers = availableProcessors()
        service.storeDirectory = Self.dataDirectory(environment)
        let variables = Environment(
            variables: environment.variables.filter { !Self.isFromKubernetes($0.key, $0.value) })
        var file = Environment()
        if let path = flags.last(where: { $0.name == Self.configOption.name })?.value,
            let bytes = read(path, for: "--config")
        {
            file = Environment(file: bytes, faults: &faults)
        }
        for setting in table {
            let flag: Given? = flags.last { $0.name == setting.spec.name }.map {
                (setting.spec.flag, $0.value)
            }
            guard
                let (origin, text) = flag ?? value(of: setting, in: variables)
                    ?? value(of: setting, in: file) ?? Self.alias(of: setting, in: variables, file)
            else { continue }
            if flag == nil, Self.isQuoted(text.trimmed) {
                faults.append(
                    "\(origin) has quotes around its value, as docker --env-file leaves them. Remove them."
                )
                continue
            }
            if setting.apply(text.trimmed, &self) { continue }
            // Text with an @ is not shown either, since it may be a URL with a password.
            let shown = setting.isSecret || text.contains("@") ? "" : ", not \(quoted(text))"
            faults.append("\(origin) must be \(setting.expected)\(shown).")
        }
        if !table.isEmpty, table.count == Setting.all.count {
            refuseUnknown(in: variables, and: file)
            let others = file.variables.merging(variables.variables) { $1 }.filter { !$1.isEmpty }
            openBucket(with: others)
            for name in Self.curlNames where variables[name] == nil {
                curlVariables[name.hasSuffix("_PROXY") ? name.lowercased() : name] = file[name]
            }
        }
        guard faults.isEmpty else {
            throw .usage(
                faults.count == 1
                    ? faults[0]
                    : "\(faults.count) settings are wrong.\n"
                        + faults.map { "  \($0)" }.joined(separator: "\n"))
        }
    }

    private mutating func value(of setting: Setting, in source: Environment) -> Given? {
        let fileVariable = "\(setting.variable)_FILE"
        if setting.isSecret, let path = source[fileVariable] {
            if source[setting.variable] != nil {
                faults.append("\(setting.variable) and \(fileVariable) are both set. Keep one.")
            }
            secretFiles[setting.variable] = path
            return read(path, for: fileVariable).map {
                ("The file of \(fileVariable)", String(decodingFile: $0))
            }
        }
        return Self.variable(setting.variable, in: source)
    }

    private static func alias(of setting: Setting, in sources: Environment...) -> Given? {
        let names = aliases[setting.variable, default: []]
        return sources.flatMap { source in names.compactMap { variable($0, in: source) } }.first
    }

    /// An empty variable that is not ours, such as `AWS_SESSION_TOKEN=`, counts as not set. An
    /// empty `WAVECREST_` variable is passed on, to be checked like any other value.
    private static func variable(_ name: String, in source: Environment) -> Given? {
        source[name].flatMap { name.hasPrefix("WAVECREST_") || !$0.isEmpty ? (name, $0) : nil }
    }

    private mutating func read(_ path: String, for origin: String) -> [UInt8]? {
        do {
            return try FileDescriptor.open(path).read(upTo: 1 << 20)
        } catch {
            faults.append("\(origin) names \(quoted(path)), which cannot be read: \(error).")
            return nil
        }
    }

    private static func isQuoted(_ text: String) -> Bool {
        text.count > 1 && text.first == text.last && (text.first == "\"" || text.first == "'")
    }

    /// A misspelt `WAVECREST_API_KEYS` would leave the service open, so no name may be passed over
    /// that could have been meant for us.
    private mutating func refuseUnknown(in process: Environment, and file: Environment) {
        let known =
            Self.ownNames + Self.aliases.values.joined() + Self.curlNames
            + CredentialSource.roleVariables
        // systemd passes the file as variables too. A name such as TZ then has its effect that way,
        // and one in lower case has been read from the file.
        let ofProcess = process.variables.keys.filter {
            $0.hasPrefix("WAVECREST_") || Self.hasMisspeltPrefix($0) && file[$0.uppercased()] == nil
        }
        let ofFile = file.variables.keys.filter {
            process[$0] == nil || $0.contains("KEY") || Self.hasMisspeltPrefix($0)
                || Self.ownNames.contains("WAVECREST_\($0)")
        }
        for name in Set(ofProcess + ofFile).sorted() where !known.contains(name) {
            // Names are compared without the prefix, which would make any two look alike.
            let hasPrefix = name.hasPrefix("WAVECREST_") || Self.hasMisspeltPrefix(name)
            func rest(_ name: String) -> String { String(name.drop { $0 != "_" }.dropFirst()) }
            let nearest = Spelling.nearest(
                to: hasPrefix ? rest(name) : name, among: Self.ownNames.map(rest))
            faults.append(
                "There is no setting \(quoted(name))."
                    + (nearest.map { " The nearest is WAVECREST_\($0)." } ?? ""))
        }
    }

    /// Whether it is like `WAVCREST_API_KEYS` or `wavecrest_api_keys`.
    private static func hasMisspeltPrefix(_ name: String) -> Bool {
        let name = name.uppercased().split(separator: " ").last ?? ""
        return ownNames.contains { own in
            guard own.hasPrefix("WAVECREST_"), case let rest = own.dropFirst("WAVECREST".count)
            else { return false }
            return name.hasSuffix(rest)
                && Spelling.isSlip(name.dropLast(rest.count), for: "wavecrest")
        }
    }

    private mutating func openBucket(with variables: [String: String]) {
        guard !bucket.url.isEmpty else { return }
        guard let source = credentialSource(with: variables) else {
            return faults.append(
                "WAVECREST_S3_URL needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, "
                    + "or the variables of a container's role or a web identity.")
        }
        do {
            service.bucket = try S3Bucket(url: bucket.url, region: bucket.region, source: source)
        } catch {
            faults.append("WAVECREST_S3_URL: \(error.message)")
        }
    }

    private func credentialSource(with variables: [String: String]) -> CredentialSource? {
        guard !bucket.accessKey.isEmpty && !bucket.secretKey.isEmpty else {
            return CredentialSource(role: variables, region: bucket.region)
        }
        guard secretFiles.keys.contains(where: { $0.hasPrefix("AWS_") }) else {
            return .fixed(
                S3Credentials(
                    accessKey: bucket.accessKey, secretKey: bucket.secretKey,
                    sessionToken: bucket.sessionToken))
        }
        func secret(_ variable: String, _ text: String) -> CredentialSource.Secret {
            secretFiles[variable].map { .file($0) } ?? .text(text)
        }
        return .files(
            accessKey: secret("AWS_ACCESS_KEY_ID", bucket.accessKey),
            secretKey: secret("AWS_SECRET_ACCESS_KEY", bucket.secretKey),
            sessionToken: secret("AWS_SESSION_TOKEN", bucket.sessionToken))
    }

    /// Kubernetes sets these in every pod beside a service that is named wavecrest.
    private static func isFromKubernetes(_ name: String, _ value: String) -> Bool {
        name.hasPrefix("WAVECREST_")
            && (name.contains("_SERVICE_") || name.contains("_PORT_")
                || name.hasSuffix("_PORT") && value.hasPrefix("tcp://"))
    }

    /// The default store. It is in the XDG data folder and not the cache folder, which the system
    /// may empty, because pinned audio must last.
    static func dataDirectory(_ environment: Environment) -> String {
        let folder =
            environment["XDG_DATA_HOME"].flatMap { $0.hasPrefix("/") ? $0 : nil }
            ?? environment["HOME"].map { "\($0)/.local/share" }
        return folder.map { "\($0)/wavecrest" } ?? "wavecrest-store"
    }
}
