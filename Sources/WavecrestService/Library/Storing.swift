import WavecrestOptions
import WavecrestStore
import WavecrestViews

/// What is to be kept of audio that arrives.
struct Storing: Hashable, Sendable {
    enum Extent: String, CaseIterable, Sendable {
        case source, summary
        case nothing = "none"
    }

    let extent: Extent
    let pin: Pin?

    init(_ options: Options, keepsSource: Bool) throws(OptionError) {
        extent = try options.value(RouteOptions.store) ?? (keepsSource ? .source : .summary)
        switch try options.value(RouteOptions.pin) ?? .nothing {
        case .nothing: pin = nil
        case .summary: pin = .summary
        case .whatIsStored: pin = extent == .source ? .source : .summary
        }
        guard extent == .nothing && pin != nil else { return }
        throw RouteOptions.pin.error(
            "With store=none there is nothing to pin. Leave one of them out.")
    }
}
