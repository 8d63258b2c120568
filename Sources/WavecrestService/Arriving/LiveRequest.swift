import WavecrestDecoding
import WavecrestOptions
import WavecrestViews
import WavecrestWaveform

/// What the options `live` and `last` ask for.
struct LiveRequest: Sendable {
    /// The latest seconds that are shown. Nil for all the history, or for a range.
    let last: Double?
    /// The end of the range that is asked for, if there is one.
    let end: Double?

    /// Nil without `live=true`. `history` is the seconds that are kept.
    init?(_ options: Options, history: Int) throws(OptionError) {
        let (live, last) = (RouteOptions.live, RouteOptions.last)
        self.last = try options.value(last)
        guard try options.value(live) == true else {
            if self.last == nil { return nil }
            throw last.error("\(option: last) is for a live stream. Add \(option: live)=true.")
        }
        let range = try TimeRange(options)
        end = range.end
        if options.contains(RouteOptions.store) {
            throw RouteOptions.store.error(
                "A live stream is never stored. Leave \(option: RouteOptions.store) out.")
        }
        guard let seconds = self.last else { return }
        guard range == TimeRange() else {
            throw last.error(
                "Give \(option: last), or \(option: "start") and \(option: "end"), but not both.")
        }
        guard seconds > 0, seconds <= Double(history) else {
            throw last.error(
                "\(option: last) must be above 0 and at most the \(history) s that are kept. "
                    + "WAVECREST_LIVE_HISTORY sets that.")
        }
    }
}
