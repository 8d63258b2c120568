import WavecrestSystem

/// The CPUs that this process may use. In a container that is its quota, not the machine's count.
func availableProcessors(
    cgroups root: String = "/sys/fs/cgroup", scheduled: Int = SystemThread.usableProcessors
) -> Int {
    func words(_ path: String) -> [Substring] {
        String(decoding: (try? Files.read(path)) ?? [], as: UTF8.self).split(
            whereSeparator: \.isWhitespace)
    }
    // In cgroup v2, our group and each of its ancestors may have a cpu.max, which holds a quota and
    // a period. In v1 those two numbers are in separate files. The smallest ratio counts.
    let levels =
        words("/proc/self/cgroup").first { $0.hasPrefix("0::") }?.dropFirst(3).split(separator: "/")
        ?? []
    let quotas =
        (0...levels.count).map {
            words("\(root)/\(levels.prefix($0).joined(separator: "/"))/cpu.max")
        }
        + [words("\(root)/cpu/cpu.cfs_quota_us") + words("\(root)/cpu/cpu.cfs_period_us")]
    return quotas.map { $0.compactMap { Int($0) } }.filter {
        $0.count == 2 && $0[0] > 0 && $0[1] > 0
    }
    .reduce(scheduled) { min($0, ($1[0] - 1) / $1[1] + 1) }
}
