import WavecrestFetching
import WavecrestOptions
import WavecrestService
import WavecrestStore
import WavecrestSystem
import WavecrestText
import WavecrestViews

struct SignCommand: Command {
    let name = "sign"
    let operands = "PATH"
    let purpose = "Signs a path and query, so that anyone may GET it from a closed service."
    let options = [Signing.expiresOption.spec, Settings.configOption.spec]

    func run(_ arguments: Arguments, environment: Environment) throws -> ExitStatus {
        // A signature covers the bytes as they are sent. Browsers percent-encode spaces, quotes and
        // the like before sending, so those are encoded here first.
        let link = try arguments.operand("path").percentEncoded {
            (33...126).contains($0) && !"\"#'<>`".utf8.contains($0)
        }
        let path = link.prefix { $0 != "?" }
        guard let start = path.indices.last(where: { path[$0...].hasPrefix("/v1/") }) else {
            throw Failure.usage(
                "The path has to hold /v1/, as /v1/audio/ID/waveform.png?width=1200 does.")
        }
        let signing = try Signing(arguments, options, environment)
        let taken = signing.expires == nil ? ["signature"] : ["signature", "expires"]
        if let name = link.dropFirst(path.count + 1).split(separator: "&").map({
            $0.prefix { $0 != "=" }
        }).first(where: { taken.contains(String($0)) }) {
            throw Failure.usage("The query already has \(name). Take it out.")
        }
        try Terminal.print(
            link[..<start] + signing.signer.signed(String(link[start...]), expires: signing.expires)
                + "\n")
        return .success
    }
}

struct TokenCommand: Command {
    private static let viewsOption = Option(
        "views", .word("VIEWS", spaces: true),
        "A comma list; peaks covers peaks.dat too. Default peaks,source.")

    let name = "token"
    let operands = "ID|URL"
    let purpose = "Makes a token for some views of one audio with any options, as a player needs."
    let options = [viewsOption.spec, Signing.expiresOption.spec, Settings.configOption.spec]
    let catalog: Catalog

    func run(_ arguments: Arguments, environment: Environment) throws -> ExitStatus {
        let given = try arguments.operand("URL or id").trimmed
        guard
            let subject = AudioID(hex: given)?.hex
                ?? (given == "demo" || (try? AudioURL(given)) != nil ? given : nil)
        else {
            throw Failure.usage("Give an id, which is 64 hex digits, or an http or https URL.")
        }
        let listed =
            try arguments.options(options, owner: name).value(Self.viewsOption) ?? "peaks,source"
        let views = listed.split(separator: ",", omittingEmptySubsequences: false).map(\.trimmed)
        let known = RouteTable(catalog).viewNames.flatMap { [$0, family(ofView: $0)] }
        if let unknown = views.first(where: { !known.contains($0) }) {
            throw Failure.usage(
                "There is no view \(quoted(unknown)). \(Spelling.suggestion(for: unknown, among: known, otherwise: "/openapi.yaml lists them."))"
            )
        }
        let signing = try Signing(arguments, options, environment)
        try Terminal.print(
            signing.signer.token(for: subject, views: views, expires: signing.expires) + "\n")
        return .success
    }
}

private struct Signing {
    static let expiresOption = Option(
        "expires", .duration, "How long it lasts, such as 1h. Default for ever.")

    let signer: Signer
    let expires: Int?

    init(_ arguments: Arguments, _ table: [OptionSpec], _ environment: Environment) throws {
        expires = try arguments.options(table, owner: "").value(Self.expiresOption).map {
            unixTime() + $0
        }
        guard
            let signer = try Settings(
                Setting.keys, flags: arguments.flags, environment: environment
            ).service.signer
        else {
            throw Failure.usage(
                "There is no key to sign with. Set WAVECREST_SIGNING_KEYS or WAVECREST_API_KEYS as the server has them."
            )
        }
        self.signer = signer
    }
}
