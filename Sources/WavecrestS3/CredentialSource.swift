import Glibc
import WavecrestCurl
import WavecrestStore
import WavecrestSystem
import WavecrestText

/// Where the bucket's credentials come from. The variables are those of AWS's own tools.
package enum CredentialSource: Equatable, Sendable {
    /// Text that is given as it is, or in a file that may be replaced at any time.
    package enum Secret: Equatable, Sendable {
        case text(String)
        case file(String)
    }

    case fixed(S3Credentials)
    case files(accessKey: Secret, secretKey: Secret, sessionToken: Secret)
    /// A token, such as a Kubernetes service account's, that STS exchanges for a role's credentials.
    case webIdentity(endpoint: String, role: String, session: String, token: Secret)
    /// The endpoint that ECS and EKS Pod Identity give a container.
    case container(url: String, authorization: Secret?)

    /// The variables that `init(role:region:)` reads.
    package static let roleVariables = [
        "AWS_WEB_IDENTITY_TOKEN_FILE", "AWS_ROLE_ARN", "AWS_ROLE_SESSION_NAME",
        "AWS_ENDPOINT_URL_STS",
        "AWS_CONTAINER_CREDENTIALS_RELATIVE_URI", "AWS_CONTAINER_CREDENTIALS_FULL_URI",
        "AWS_CONTAINER_AUTHORIZATION_TOKEN", "AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE",
    ]

    /// The source of a role's credentials that the variables name, if any.
    package init?(role variables: [String: String], region: String) {
        if let path = variables["AWS_WEB_IDENTITY_TOKEN_FILE"], let role = variables["AWS_ROLE_ARN"]
        {
            let domain = region.hasPrefix("cn-") ? "amazonaws.com.cn" : "amazonaws.com"
            self = .webIdentity(
                endpoint: variables["AWS_ENDPOINT_URL_STS"] ?? "https://sts.\(region).\(domain)/",
                role: role,
                session: variables["AWS_ROLE_SESSION_NAME"] ?? "wavecrest", token: .file(path))
            return
        }
        let ofECS = variables["AWS_CONTAINER_CREDENTIALS_RELATIVE_URI"].map {
            "http://169.254.170.2\($0)"
        }
        guard let url = ofECS ?? variables["AWS_CONTAINER_CREDENTIALS_FULL_URI"] else { return nil }
        self = .container(
            url: url,
            authorization: variables["AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE"].map(Secret.file)
                ?? variables["AWS_CONTAINER_AUTHORIZATION_TOKEN"].map(Secret.text))
    }

    /// Blocks. Throws `StoreError.unavailable`, whose message holds no secret.
    func fetch(_ cancellation: Cancellation) throws -> S3Credentials {
        switch self {
        case .fixed(let credentials): return credentials
        case .files(let accessKey, let secretKey, let sessionToken):
            return try Self.checked(
                accessKey.read(), secretKey.read(), sessionToken.read(), expiry: nil)
        case .webIdentity(let endpoint, let role, let session, let token):
            var transfer = Self.transfer(to: endpoint, cancellation)
            let form =
                "Action=AssumeRoleWithWebIdentity&Version=2011-06-15&RoleArn=\(role.percentEncoded())"
                + "&RoleSessionName=\(session.percentEncoded())&WebIdentityToken=\(try token.read().percentEncoded())"
            transfer.method = "POST"
            transfer.headers = ["Content-Type: application/x-www-form-urlencoded"]
            transfer.body = .bytes(Array(form.utf8))
            transfer.usesProxy = true
            let reply = XMLText(try Self.ask(transfer, of: "STS"))
            return try Self.checked(
                reply["AccessKeyId"], reply["SecretAccessKey"], reply["SessionToken"],
                expiry: reply["Expiration"])
        case .container(let url, let authorization):
            var transfer = Self.transfer(to: url, cancellation)
            if let token = try authorization?.read() {
                transfer.headers = ["Authorization: \(token)"]
            }
            let body = try Self.ask(transfer, of: "The container's endpoint")
            let reply = try? JSON(parsing: body)
            return try Self.checked(
                reply?["AccessKeyId"]?.asString, reply?["SecretAccessKey"]?.asString,
                reply?["Token"]?.asString,
                expiry: reply?["Expiration"]?.asString)
        }
    }

    private static func transfer(to url: String, _ cancellation: Cancellation) -> Transfer {
        Transfer(
            url: url,
            timeouts: Timeouts(connect: .seconds(3), stall: .seconds(5), total: .seconds(10)),
            cancellation: cancellation)
    }

    private static func ask(_ transfer: Transfer, of name: String) throws -> [UInt8] {
        var body: [UInt8] = []
        do {
            let reply = try CurlClient().perform(transfer) { _, block in
                guard body.count < 1 << 20 else { throw TransferFailure.malformed }
                body += block
            }
            if reply.status == 200 { return body }
            let code = XMLText(body).errorCode.map { " (\($0))" } ?? ""
            throw failure("\(name) answered with status \(reply.status)\(code)")
        } catch let cause as TransferFailure {
            throw failure("\(name) \(cause.predicate)")
        }
    }

    private static func checked(
        _ accessKey: String?, _ secretKey: String?, _ token: String?, expiry: String?
    )
        throws -> S3Credentials
    {
        var credentials = S3Credentials(
            accessKey: accessKey ?? "", secretKey: secretKey ?? "", sessionToken: token)
        guard credentials.isWellFormed else {
            throw failure("Their source gave no key, or a malformed one")
        }
        credentials.expiry = expiry.flatMap(unixTime)
        return credentials
    }

    /// Reads a time such as `2026-02-25T06:03:31Z`.
    private static func unixTime(_ text: String) -> Int? {
        let fields = text.split { !$0.isNumber }.compactMap { Int32($0.prefix(4)) }
        guard fields.count >= 6 else { return nil }
        var date = tm()
        (date.tm_year, date.tm_mon, date.tm_mday) = (fields[0] - 1900, fields[1] - 1, fields[2])
        (date.tm_hour, date.tm_min, date.tm_sec) = (fields[3], fields[4], fields[5])
        return timegm(&date)
    }

    fileprivate static func failure(_ cause: String) -> StoreError {
        .unavailable("There are no AWS credentials for the bucket. \(cause).")
    }
}

extension CredentialSource.Secret {
    fileprivate func read() throws -> String {
        let text: String
        switch self {
        case .text(let given): text = given
        case .file(let path):
            do {
                text =
                    String(decodingFile: try FileDescriptor.open(path).read(upTo: 1 << 20)).trimmed
            } catch {
                throw CredentialSource.failure("A file of theirs cannot be read: \(error)")
            }
        }
        guard text.isPrintableASCII else {
            throw CredentialSource.failure("One holds a line break or another stray character")
        }
        return text
    }
}
