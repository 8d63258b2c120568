import WavecrestHTTP
import WavecrestSchemas
import WavecrestText
import WavecrestViews

/// An error as the caller gets it: RFC 9457, with a stable code.
struct Problem: Error {
    enum Code: String, CaseIterable {
        case invalidOption = "invalid-option"
        case invalidRequest = "invalid-request"
        case emptyBody = "empty-body"
        case unauthorized, forbidden
        case invalidSignature = "invalid-signature"
        case signatureExpired = "signature-expired"
        case urlNotAllowed = "url-not-allowed"
        case sourceDisabled = "source-disabled"
        case notFound = "not-found"
        case methodNotAllowed = "method-not-allowed"
        case timeout
        case sourceEvicted = "source-evicted"
        case preconditionFailed = "precondition-failed"
        case tooLarge = "too-large"
        case uriTooLong = "uri-too-long"
        case unsupportedFormat = "unsupported-format"
        case invalidRange = "invalid-range"
        case expectationFailed = "expectation-failed"
        case noAudio = "no-audio"
        case undecodable
        case decoderCrashed = "decoder-crashed"
        case tooLong = "too-long"
        case liveStream = "live-stream"
        case checkFailed = "check-failed"
        case headersTooLarge = "headers-too-large"
        case `internal`
        case decoderUnavailable = "decoder-unavailable"
        case notImplemented = "not-implemented"
        case fetchFailed = "fetch-failed"
        case overloaded
        case notDurable = "not-durable"
        case fetchTimeout = "fetch-timeout"
        case versionNotSupported = "version-not-supported"
        case storeFull = "store-full"

        var status: Int {
            switch self {
            case .invalidOption, .invalidRequest, .emptyBody: 400
            case .unauthorized: 401
            case .forbidden, .invalidSignature, .signatureExpired, .urlNotAllowed, .sourceDisabled:
                403
            case .notFound: 404
            case .methodNotAllowed: 405
            case .timeout: 408
            case .sourceEvicted: 410
            case .preconditionFailed: 412
            case .tooLarge: 413
            case .uriTooLong: 414
            case .unsupportedFormat: 415
            case .invalidRange: 416
            case .expectationFailed: 417
            case .noAudio, .undecodable, .decoderCrashed, .tooLong, .liveStream, .checkFailed: 422
            case .headersTooLarge: 431
            case .internal: 500
            case .notImplemented: 501
            case .fetchFailed: 502
            case .overloaded, .notDurable, .decoderUnavailable: 503
            case .fetchTimeout: 504
            case .versionNotSupported: 505
            case .storeFull: 507
            }
        }
    }

    let code: Code
    /// The cause and the remedy.
    let detail: String
    /// The option at fault, for `invalid-option`.
    var option: String?
    /// What a URL's origin answered, for `fetch-failed`.
    var originStatus: Int?
    /// The id under which the log has the cause, for `internal`.
    var requestID: String?
    /// The result of a check that failed. Its members follow those of the problem.
    var result: (any ViewResult)?
    var headers: Headers = [:]

    init(_ code: Code, _ detail: String) {
        self.code = code
        self.detail = detail
    }

    static let preconditionFailed = Problem(
        .preconditionFailed,
        "If-Match does not have the current ETag. Ask for that, or leave the header out.")

    var body: [UInt8] { (result?.json.prepending(jsonMembers) ?? json).bytes }

    /// The shape of `body` when there is a `result`, whose own shape is given.
    static func schema(withResult result: Schema) -> Schema {
        .named(
            "Failed\(result.name ?? "")", .object(encoding.schema.properties + result.properties))
    }

    /// A browser that would show the reply inside an iframe gets `detail` as plain text.
    func response(to request: Request?) -> Response {
        let isFramed = request?.headers["Sec-Fetch-Dest"] == "iframe"
        var headers = headers
        headers["Content-Type"] =
            isFramed ? "text/plain; charset=utf-8" : "application/problem+json"
        headers["Cache-Control"] = "no-store"
        if code.status == 401 { headers["WWW-Authenticate"] = "Bearer" }
        if code.status == 503 { headers["Retry-After"] = "2" }
        return Response(
            status: code.status, headers: headers,
            body: .bytes((isFramed ? Array(detail.utf8) : body) + [10]))
    }
}

extension Problem: JSONObject {
    static let schemaName = "Problem"
    static let members: [Member<Self>] = [
        Member("title", .string, \.title),
        Member("status", .integer, \.code.status),
        Member("code", .cases.named("ProblemCode"), \.code),
        Member("detail", .string, \.detail),
        .optional("option", .string, \.option),
        .optional("originStatus", .integer, \.originStatus),
        .optional("requestId", .string, \.requestID),
    ]

    /// The code in words, such as "Invalid option".
    private var title: String {
        let words = code.rawValue.split(separator: "-").joined(separator: " ")
        return words.prefix(1).uppercased() + words.dropFirst()
    }
}
