import WavecrestHTTP
import WavecrestOptions
import WavecrestSystem
import WavecrestText
import WavecrestViews

/// Finds the route of a request.
struct Router: Sendable {
    enum Match {
        case routed(RoutedRequest)
        /// An `OPTIONS` request, with the methods of its path.
        case preflight(methods: String)
    }

    private static let audioPath = "/v1/audio/"

    private let byPath: [String: [Route]]
    /// The routes under `/v1/audio/{id}`, by what follows the id, such as `/peaks`.
    private let byIDSuffix: [String: [Route]]
    private let prefix: String

    /// `files` are the scripts and style sheets that the web pages load. They get routes here but
    /// not in the table, so the API description leaves them out and the metrics count them as `/`.
    init(_ table: RouteTable, files: [String], pathPrefix: String) {
        let template = Self.audioPath + "{id}"
        let playground = table.routes.first { $0.path == "/" }?.index ?? 0
        let fileRoutes = files.map {
            Route(
                index: playground, "GET", "/\($0)", .anyone, .file($0), .init(name: $0, purpose: "")
            )
        }
        byPath = Dictionary(
            grouping: table.routes.filter { !$0.path.hasPrefix(template) }, by: \.path
        )
        .merging(Dictionary(grouping: fileRoutes, by: \.path)) { listed, _ in listed }
        byIDSuffix = Dictionary(grouping: table.routes.filter { $0.path.hasPrefix(template) }) {
            String($0.path.dropFirst(template.count))
        }
        prefix = pathPrefix
    }

    func match(_ request: Request) throws(Problem) -> Match {
        var target = request.target
        var (routes, id) = lookUp(target)
        // A proxy may or may not strip the path prefix of `PUBLIC_URL`, so both forms are tried.
        if routes == nil && !prefix.isEmpty && target.utf8.starts(with: (prefix + "/").utf8) {
            target = String(target.dropFirst(prefix.count))
            (routes, id) = lookUp(target)
        }
        guard let routes else {
            throw notFound(Substring(target.utf8.prefix { $0 != UInt8(ascii: "?") }))
        }
        let method = request.method == "HEAD" ? "GET" : request.method
        if let route = routes.first(where: { $0.method == method }) {
            return .routed(
                RoutedRequest(request: request, route: route, target: target, idRange: id))
        }
        let methods =
            (routes.flatMap { $0.method == "GET" ? ["GET", "HEAD"] : [$0.method] } + ["OPTIONS"])
            .joined(separator: ", ")
        if method == "OPTIONS" { return .preflight(methods: methods) }
        var problem = Problem(
            .methodNotAllowed, "This path takes \(methods), not \(quoted(request.method)).")
        problem.headers["Allow"] = methods
        throw problem
    }

    private func lookUp(_ target: String) -> (routes: [Route]?, id: Range<Int>?) {
        var target = target
        return target.withUTF8 { target in
            func text(_ range: Range<Int>) -> String {
                String(decoding: UnsafeBufferPointer(rebasing: target[range]), as: UTF8.self)
            }
            let start = Self.audioPath.utf8.count
            let end = target.firstIndex(ofByte: UInt8(ascii: "?")) ?? target.count
            guard start <= end, text(0..<start) == Self.audioPath else {
                return (byPath[text(0..<end)], nil)
            }
            let rest = UnsafeBufferPointer(rebasing: target[start..<end])
            let slash = start + (rest.firstIndex(ofByte: UInt8(ascii: "/")) ?? rest.count)
            return (byIDSuffix[text(slash..<end)], start..<slash)
        }
    }

    private func notFound(_ path: Substring) -> Problem {
        let suffix = path.dropFirst(Self.audioPath.count).drop { $0 != "/" }
        let nearest =
            path.hasPrefix(Self.audioPath)
            ? Spelling.nearest(to: String(suffix), among: byIDSuffix.keys.sorted()).map {
                Self.audioPath + "{id}" + $0
            }
            : Spelling.nearest(to: String(path), among: byPath.keys.sorted())
        let hint = nearest.map { "The nearest is \($0); " } ?? ""
        return Problem(.notFound, "There is no such route. \(hint)/openapi.yaml lists them all.")
    }
}
