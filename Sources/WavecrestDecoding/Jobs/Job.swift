import WavecrestSystem

/// Work on one file that is done in a worker. Only the job and its reduced result cross over.
///
/// A new one is listed in `Jobs.all`.
package protocol Job: ByteCodable, Sendable {
    associatedtype Output: ByteCodable & Sendable

    /// Whether this takes little time however large the file is.
    var isBrief: Bool { get }

    /// Runs in the worker. It fails with a `DecodeError`.
    func run(on source: AudioSource) throws -> Output

    /// Runs in the server: whether a result, which is untrusted, has the shape that was asked for.
    func accepts(_ output: Output) -> Bool
}

extension Job {
    package var isBrief: Bool { false }

    /// A worker's result, if it is well formed and what was asked for.
    package func output(from bytes: [UInt8]) -> Output? {
        (try? Output(bytes: bytes)).flatMap { accepts($0) ? $0 : nil }
    }
}
