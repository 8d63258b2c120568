import WavecrestAdmission
import WavecrestSystem

/// Work on audio that is done in a worker. Only the job and its small result cross over to it.
///
/// List a new one in `allJobs`, below.
package protocol Job: ByteCodable, Sendable {
    associatedtype Output: ByteCodable & Sendable

    /// Names the job to a worker, and is part of the keys of stored results. Never change it.
    static var name: String { get }

    /// Whether this takes little time however large the file is.
    var isBrief: Bool { get }

    /// What it takes besides decoding, such as transforms and a large result. Default nothing.
    var extraCost: Cost { get }

    /// The whole cost, on files of this many bytes. The default follows from the two above.
    func cost(ofBytes size: Int) -> Cost

    /// Does the work, in the worker. It fails with a `DecodeError`.
    func run(on sources: AudioSources) throws -> Output

    /// Whether a result has the shape that was asked for. This runs in the server, which does not
    /// trust its workers.
    func accepts(_ output: Output) -> Bool

    /// Whether a stored result lacks something that running the job again would give. Default false.
    func isOutdated(_ output: Output) -> Bool
}

extension Job {
    package var isBrief: Bool { false }

    package func isOutdated(_ output: Output) -> Bool { false }

    /// A worker's result, if it is well formed and what was asked for.
    package func output(from bytes: [UInt8]) -> Output? {
        (try? Output(bytes: bytes)).flatMap { accepts($0) ? $0 : nil }
    }
}

/// Every job that a worker can be given.
let allJobs: [any Job.Type] = [
    AnalysisJob.self,
    BandJob.self,
    CoverJob.self,
    DiffJob.self,
    EncodingJob.self,
    InfoJob.self,
    LiveJob.self,
    MeasureJob.self,
    MetadataJob.self,
    PointsJob.self,
    PrefixJob.self,
    RemainderJob.self,
    SniffJob.self,
    SpectrogramJob.self,
    SpectrumJob.self,
    StatedInfoJob.self,
    SummarizingJob.self,
    SummaryJob.self,
]
