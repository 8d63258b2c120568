/// Decides who may do what, from the head of a request alone.
struct Access: Sendable {
    private let open: OpenAccess
    private let closed: ClosedAccess?
    private let servesSource: Bool

    init(_ configuration: Configuration) {
        open = OpenAccess(configuration)
        closed = ClosedAccess(configuration)
        servesSource = configuration.servesSource
    }

    /// Throws a 401 or 403 problem if the request does not have `permission`.
    func grant(_ permission: Permission, to routed: RoutedRequest) throws -> Grant {
        let revealsSamples = routed.route.view?.revealsSamples == true
        if !servesSource && (revealsSamples || permission == .view("source")) {
            let also = revealsSamples ? ", which a diff could reveal" : ""
            throw Problem(
                .sourceDisabled,
                "This service does not hand out audio\(also). Set WAVECREST_SERVE_SOURCE=true to allow it."
            )
        }
        var grant =
            try closed?.grant(permission, to: routed) ?? open.grant(permission, to: routed.request)
        // An upload that pins needs the right to pin as well.
        if permission == .upload, let pin = try routed.query()[RouteOptions.pin],
            RouteOptions.pin.kind.parse(pin) != .nothing
        {
            _ = try self.grant(.administer, to: routed)
        }
        // Tags are in the source, so whoever could have that may see them, even if it is not served.
        grant.mayReadTags = grant.mayReadSource || grant.token?.covers("card") == true
        grant.mayNameCover = closed == nil || grant.isVouchedFor
        grant.mayReadSource = grant.mayReadSource && servesSource
        grant.isPrivate = routed.request.headers["Authorization"] != nil
        return grant
    }
}
