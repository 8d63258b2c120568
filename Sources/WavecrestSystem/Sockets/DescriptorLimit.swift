import Glibc

private let openFiles = __rlimit_resource_t(RLIMIT_NOFILE.rawValue)

/// How many descriptors the process may hold.
package func descriptorLimit() -> Int {
    var limit = rlimit()
    return getrlimit(openFiles, &limit) == 0 ? Int(clamping: limit.rlim_cur) : 1024
}

/// Lifts the usual soft limit of 1,024 descriptors towards the hard one.
package func raiseDescriptorLimit() {
    var limit = rlimit()
    guard getrlimit(openFiles, &limit) == 0 else { return }
    // Containers may allow a billion, and some programs loop over every possible descriptor.
    limit.rlim_cur = max(limit.rlim_cur, min(limit.rlim_max, 65536))
    setrlimit(openFiles, &limit)
}
