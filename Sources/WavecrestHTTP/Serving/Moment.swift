import Dispatch

/// A reading of the monotonic clock, cheap enough to add and compare for every request.
struct Moment: Comparable {
    private let milliseconds: Int64

    static var now: Moment {
        Moment(milliseconds: Int64(DispatchTime.now().uptimeNanoseconds / 1_000_000))
    }

    static var never: Moment { Moment(milliseconds: .max) }

    static func < (left: Moment, right: Moment) -> Bool { left.milliseconds < right.milliseconds }

    static func + (moment: Moment, duration: Duration) -> Moment {
        let (seconds, attoseconds) = duration.components
        let span = max(0, min(seconds, 1 << 40)) * 1000 + attoseconds / 1_000_000_000_000_000
        return Moment(milliseconds: moment.milliseconds + span)
    }
}
