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

    func grant(_ permission: Permission, to call: Call) throws -> Grant {
        if !servesSource && permission == .view("source") {
            throw Problem(
                .sourceDisabled,
                "This service does not hand out audio. Set WAVECREST_SERVE_SOURCE=true to allow it."
            )
        }
        var grant =
            try closed?.grant(permission, to: call) ?? open.grant(permission, to: call.request)
        if permission == .upload, let pin = try call.query()[RouteOptions.pin],
            RouteOptions.pin.kind.parse(pin) != .nothing
        {
            _ = try self.grant(.administer, to: call)
        }
        grant.mayHear = grant.mayHear && servesSource
        return grant
    }
}
