import WavecrestOptions
import WavecrestStore

/// What is to be stored of audio that arrives: the options `store` and `pin`.
struct StoragePolicy: Hashable, Sendable {
    enum Extent: String, CaseIterable, Sendable {
        case source, summary
        case nothing = "none"
    }

    let extent: Extent
    let pin: Pin?

    var unpinned: StoragePolicy { StoragePolicy(extent: extent, pin: nil) }
}

extension StoragePolicy {
    /// `keepsSource` is the setting that decides the default of `store`.
    init(_ options: Options, keepsSource: Bool) throws(OptionError) {
        extent = try options.value(RouteOptions.store) ?? (keepsSource ? .source : .summary)
        switch try options.value(RouteOptions.pin) ?? .nothing {
        case .nothing: pin = nil
        case .summary: pin = .summary
        case .whatIsStored: pin = extent == .source ? .source : .summary
        }
        guard extent == .nothing && pin != nil else { return }
        throw RouteOptions.pin.error(
            "With \(option: RouteOptions.store)=none there is nothing to pin. Leave one of them out."
        )
    }
}
