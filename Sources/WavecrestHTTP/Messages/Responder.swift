/// What a server asks for its replies.
package protocol Responder: Sendable {
    /// Called on the event loop, so it must be quick and must not block.
    func respond(to request: Request) -> Disposition

    /// The reply to a request that the server itself refuses, such as a malformed one. `request` is
    /// nil unless its head was read whole.
    func refusal(for error: HTTPError, request: Request?) -> Response
}

package enum Disposition: Sendable {
    case now(Response)
    /// Run as a task, which goes on to its end even if the client leaves, but for the parts that
    /// it runs in `RequestBody.whileClientWaits`.
    case later(@Sendable (RequestBody) async -> Response)
}
