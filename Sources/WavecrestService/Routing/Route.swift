import WavecrestOptions
import WavecrestViews

/// One method on one path.
final class Route: Sendable {
    enum Action: Sendable {
        case view(any View)
        case events, source, embed
        case wave(WaveView)
        case store, describe, delete, pin, unpin, usage, clear
        case file(String)
        case health, readiness, metrics
    }

    /// What the API description and the help say of a route.
    struct Terms {
        /// How messages refer to it.
        var name: String
        var purpose: String
        /// Nil for a reply with no body.
        var mediaType: String?
        var options: [OptionSpec] = []
    }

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

    init(
        index: Int, _ method: String, _ path: String, _ permission: Permission, _ action: Action,
        _ terms: Terms
    ) {
        (self.index, self.method, self.path, self.permission, self.action) = (
            index, method, path, permission, action
        )
        (name, purpose, mediaType, options) = (
            terms.name, terms.purpose, terms.mediaType, terms.options
        )
    }
}

extension Route.Terms {
    init(_ offering: some Offering) {
        self.init(
            name: offering.name, purpose: offering.purpose, mediaType: offering.mediaType,
            options: offering.options)
    }

    func adding(_ more: [OptionSpec]) -> Self {
        Self(name: name, purpose: purpose, mediaType: mediaType, options: options + more)
    }
}
