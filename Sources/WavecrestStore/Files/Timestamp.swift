import Glibc
import WavecrestSystem

/// Nanoseconds since 1970, the unit of file dates and of the replicas' journal.
typealias Timestamp = Int

extension Timestamp {
    static let second = 1_000_000_000

    static var now: Timestamp {
        var time = timespec()
        clock_gettime(CLOCK_REALTIME, &time)
        return Timestamp(time)
    }

    /// Clamped, since a file may carry any date.
    init(_ time: timespec) {
        self = Swift.min(Swift.max(time.tv_sec, 0), 1 << 33) * Self.second + time.tv_nsec
    }

    /// Sets a file's modification time to this. A failure is ignored, since the time only affects
    /// the order of eviction.
    func stamp(_ path: String) {
        let time = timespec(tv_sec: self / Self.second, tv_nsec: self % Self.second)
        utimensat(AT_FDCWD, path.cPath, [time, time], 0)
    }
}
