import Glibc

package func unixTime() -> Int { time(nil) }

extension Duration {
    var seconds: Double { Double(components.seconds) + Double(components.attoseconds) / 1e18 }
}

/// Seconds since some moment in the past, for timing a cached reply. `ContinuousClock` does the
/// same with 128-bit arithmetic and values of no fixed size, which shows in a profile.
func monotonicSeconds() -> Double {
    var time = timespec()
    clock_gettime(CLOCK_MONOTONIC, &time)
    return Double(time.tv_sec) + Double(time.tv_nsec) * 1e-9
}
