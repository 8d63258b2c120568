import WavecrestHTTP
import WavecrestWeb

/// Serves the playground, the player and openapi.yaml. Each is compressed once, when first asked
/// for.
struct FileHandler: Sendable {
    /// Short, because the player's modules are cached one by one and must be of the same version.
    private static let lifetime = "max-age=600"

    private let webFiles: WebFiles
    private let table: RouteTable
    private let prepared = LRUCache<String, Representation>(budget: .max)

    init(_ webFiles: WebFiles, table: RouteTable) {
        self.webFiles = webFiles
        self.table = table
    }

    func answer(_ request: Request, with name: String) -> Response {
        let key = "\(name) \(request.acceptsGzip)"
        let file =
            prepared[key]
            ?? Representation(
                bytes(of: name), mediaType: WebFiles.mediaType(of: name), for: request)
        prepared.insert(file, for: key)
        let scope = request.headers["Authorization"] == nil ? "public" : "private"
        return file.response(to: request, cacheControl: "\(scope), \(Self.lifetime)")
    }

    private func bytes(of name: String) -> [UInt8] {
        name == OpenAPI.fileName ? Array(OpenAPI(table).yaml.utf8) : webFiles.bytes(of: name)
    }
}
