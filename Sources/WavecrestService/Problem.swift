import WavecrestHTTP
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
        case tooLarge = "too-large"
        case uriTooLong = "uri-too-long"
        case unsupportedFormat = "unsupported-format"
        case invalidRange = "invalid-range"
        case expectationFailed = "expectation-failed"
        case noAudio = "no-audio"
        case undecodable
        case decoderCrashed = "decoder-crashed"
        case tooLong = "too-long"
        case checkFailed = "check-failed"
        case headersTooLarge = "headers-too-large"
        case `internal`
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
            case .tooLarge: 413
            case .uriTooLong: 414
            case .unsupportedFormat: 415
            case .invalidRange: 416
            case .expectationFailed: 417
            case .noAudio, .undecodable, .decoderCrashed, .tooLong, .checkFailed: 422
            case .headersTooLarge: 431
            case .internal: 500
            case .notImplemented: 501
            case .fetchFailed: 502
            case .overloaded, .notDurable: 503
            case .fetchTimeout: 504
            case .versionNotSupported: 505
            case .storeFull: 507
            }
        }
    }

    let code: Code
    let detail: String
    var members: [JSON.Member] = []
    var headers: Headers = [:]
    /// The JSON object of a view, whose members join ours.
    var report: [UInt8] = []

    init(_ code: Code, _ detail: String) { (self.code, self.detail) = (code, detail) }

    var body: [UInt8] {
        let words = code.rawValue.split(separator: "-").joined(separator: " ")
        let own: [JSON.Member] = [
            ("title", .string(words.prefix(1).uppercased() + words.dropFirst())),
            ("status", .integer(code.status)),
            ("code", .string(code.rawValue)), ("detail", .string(detail)),
        ]
        let object = JSON.object(own + members).bytes
        return report.isEmpty ? object : Array(object.dropLast()) + ",".utf8 + report.dropFirst()
    }

    /// A visitor who would see the JSON inside an iframe gets the words alone.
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
