import WavecrestCAllocations

/// How often `body` asks for memory, on this thread.
package func allocations(in body: () throws -> Void) rethrows -> Int {
    let before = wavecrest_allocation_count()
    try body()
    return wavecrest_allocation_count() - before
}
