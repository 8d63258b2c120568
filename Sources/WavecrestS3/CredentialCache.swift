import Glibc
import Synchronization
import WavecrestCurl

/// Keeps the credentials of a source, and gets new ones before they expire.
final class CredentialCache: Sendable {
    private struct State {
        var credentials: S3Credentials?
        /// When to ask the source again, in Unix seconds.
        var renewal = 0
    }

    private let source: CredentialSource
    /// Held while the source is asked, so that it is asked once for all the requests that wait.
    private let state = Mutex(State())
    private let isRejected = Atomic(false)

    init(_ source: CredentialSource) { self.source = source }

    /// May block. If new credentials cannot be had, the old ones are used until they expire.
    func current(_ cancellation: Cancellation) throws -> S3Credentials {
        try state.withLock { state in
            let now = time(nil)
            let mustRenew = isRejected.exchange(false, ordering: .relaxed)
            if let known = state.credentials, now < state.renewal, !mustRenew { return known }
            do {
                let fresh = try source.fetch(cancellation)
                // Files do not say when they expire, and cost little to read.
                let lifetime = fresh.expiry.map { $0 - now } ?? 2
                state = State(credentials: fresh, renewal: now + max(lifetime - 300, lifetime / 2))
                return fresh
            } catch {
                guard let known = state.credentials, now < known.expiry ?? .max else { throw error }
                state.renewal = min(now + 5, known.expiry ?? .max)
                return known
            }
        }
    }

    /// Call it when the bucket has rejected the credentials. Returns false if there can be no others.
    func discard() -> Bool {
        if case .fixed = source { return false }
        isRejected.store(true, ordering: .relaxed)
        return true
    }
}
