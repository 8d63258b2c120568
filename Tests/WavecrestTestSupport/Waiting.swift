package struct NeverHappened: Error {
    package let what: String

    package init(what: String) { self.what = what }
}

/// Waits until `condition` holds. The limit is generous, since it only ends a test that has failed.
package func waitUntil(_ what: String = "", line: Int = #line, _ condition: () async throws -> Bool)
    async throws
{
    let deadline = ContinuousClock.now + .seconds(120)
    while try await !condition() {
        guard .now < deadline else { throw NeverHappened(what: "\(what) (line \(line))") }
        try await Task.sleep(for: .milliseconds(10))
    }
}
