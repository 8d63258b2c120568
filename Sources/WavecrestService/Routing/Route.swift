import WavecrestOptions
import WavecrestSchemas
import WavecrestViews

/// One method on one path.
final class Route: Sendable {
    /// Which handler answers.
    enum Action: Sendable {
        case view(any View)
        case events, source, embed
        case wave(WaveView)
        case add, describe, delete, pin, unpin, usage, clear
        case file(String)
        case health, readiness, metrics

        var view: (any View)? {
            if case .view(let view) = self { view } else { nil }
        }
    }

    /// What a route takes and gives. The routes of one view share most of it.
    struct Interface {
        /// How error messages refer to the route, such as `peaks` or `GET /v1/cache`.
        var name: String
        var purpose: String
        /// Nil for a reply with no body.
        var mediaType: String?
        var options: [OptionSpec] = []
        /// The audio that the route reads, with the main input first.
        var inputs = [InputOptions.audio]
        /// The shape of a JSON reply. It is a function so that only the API description pays for
        /// it.
        var schema: @Sendable () -> Schema? = { nil }
    }

    /// Its place in the route table, under which the metrics count it.
    let index: Int
    /// `GET` answers `HEAD` too.
    let method: String
    /// With `{id}` for the audio's id.
    let path: String
    let permission: Permission
    let action: Action
    let name: String
    let purpose: String
    let mediaType: String?
    let options: [OptionSpec]
    let inputs: [InputOptions]
    let schema: @Sendable () -> Schema?

    init(
        index: Int, _ method: String, _ path: String, _ permission: Permission, _ action: Action,
        _ interface: Interface
    ) {
        self.index = index
        self.method = method
        self.path = path
        self.permission = permission
        self.action = action
        name = interface.name
        purpose = interface.purpose
        mediaType = interface.mediaType
        options = interface.options
        inputs = interface.inputs
        schema = interface.schema
    }

    /// Whether audio comes in the request's body.
    var takesBody: Bool { permission == .upload }

    /// Nil for a route whose handler is not that of views.
    var view: (any View)? { action.view }
}

extension Route.Interface {
    init(_ offering: some Offering) {
        self.init(
            name: offering.name, purpose: offering.purpose, mediaType: offering.mediaType,
            options: offering.options)
    }

    init(view: any View) {
        self.init(view)
        let ordered = view.inputs.filter(\.isMain) + view.inputs.filter { !$0.isMain }
        inputs = ordered.map(InputOptions.init)
        options += inputs.flatMap(\.specs)
        schema = { view.resultSchema }
    }

    func adding(_ more: [OptionSpec]) -> Self {
        var copy = self
        copy.options += more
        return copy
    }
}
