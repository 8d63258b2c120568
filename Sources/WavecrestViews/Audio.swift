import WavecrestDecoding
import WavecrestOptions
import WavecrestText
import WavecrestWaveform

/// The audio behind a view: a stored entry in the server, a file in a command.
package protocol Audio: Sendable {
    /// Members that name the audio in the service's own JSON: `id` first, then `links` and such.
    /// A command has none.
    var identity: [JSON.Member] { get }
    /// What is known without decoding. The server always knows; a command does not at first.
    var knownInfo: AudioInfo? { get }
    /// The fewest frames that this caller may measure at once.
    var grain: Int { get }

    func summary() async throws -> SummarizedAudio
    /// Runs a job on the source. Throws `ViewError.sourceEvicted` if that is gone.
    func run<Work: Job>(_ job: Work) async throws -> Work.Output
    /// As `run`, but the result is kept under the job's bytes, and so outlives the source.
    func remembered<Work: Job>(_ job: Work) async throws -> Work.Output
}

extension Audio {
    /// The service's own JSON about this audio, around a view's `members`.
    package func reply(_ info: AudioInfo, _ members: [JSON.Member]) -> JSON {
        JSON(describing: info, identity: identity, members)
    }
}

extension AudioInfo {
    /// The frames of `range`, or an error that says how long the audio is.
    package func frames(in range: TimeRange) throws(OptionError) -> Range<Int> {
        if let frames = range.frames(sampleRate: sampleRate, audioFrames: frames) { return frames }
        throw OptionError(
            "start",
            "start is \(JSON.number(range.start).text) s, but the audio ends at "
                + "\(JSON.number(duration).text) s. Choose an earlier start.")
    }

    package func seconds(_ frames: Int) -> Double { Double(frames) / Double(sampleRate) }
}

extension JSON {
    package init(describing info: AudioInfo, identity: [Member], _ members: [Member]) {
        let facts: [Member] = [
            ("duration", .number(info.duration)), ("sampleRate", .integer(info.sampleRate)),
            ("channelCount", .integer(info.channelCount)),
        ]
        let warnings: Member = ("warnings", JSON(info.warnings))
        self = .object(
            Array(identity.prefix(1)) + facts + members + [warnings] + identity.dropFirst())
    }

    package init(_ warnings: [AudioWarning]) {
        self = .array(
            warnings.map { ["code": .string($0.code.rawValue), "message": .string($0.message)] })
    }
}
