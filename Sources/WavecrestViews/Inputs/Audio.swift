import WavecrestDecoding
import WavecrestOptions
import WavecrestText
import WavecrestWaveform

/// The audio behind one input of a view: a stored entry in the server, or a file in a command.
///
/// Its track has been chosen already, so every member is about that track.
package protocol Audio: Sendable {
    /// The id and links for a native reply. Default nil, as in a command.
    var identity: AudioIdentity? { get }
    /// The length and format, if they are known without decoding. The server always knows them. A
    /// command knows them only after it has made the summary.
    var knownInfo: AudioInfo? { get }
    /// The fewest frames that this caller may measure at once: 1, or more for a caller who may not
    /// download the audio. The peak of a single frame is its sample, so without this limit such a
    /// caller could rebuild the audio from very fine peaks.
    var grain: Int { get }
    /// Whether this caller may see the tags, the chapters and the cover. Default true.
    var mayReadTags: Bool { get }
    /// Whether the view runs again, with a source, if it throws `sourceEvicted`. Default false.
    var canBeFetchedAgain: Bool { get }
    /// Set if the input is a data file of audiowaveform's, and not audio. Default nil.
    var points: PeakPoints? { get }

    func summary() async throws -> SummarizedAudio
    /// Runs a job on the source. Throws `ViewError.sourceEvicted` if only the summary is stored.
    func run<Work: Job>(_ job: Work) async throws -> Work.Output
    /// Like `run`, but the server stores the result. The same job is then answered from the store,
    /// even after the source has been evicted.
    func remembered<Work: Job>(_ job: Work) async throws -> Work.Output
    /// Decodes a picture that the caller names: by a URL in the server, and by a path in a command.
    /// Nil if there is no picture that can be used, which is the default.
    func picture(at location: String) async throws -> Cover?
}

extension Audio {
    package var points: PeakPoints? { nil }
    package var identity: AudioIdentity? { nil }
    package var mayReadTags: Bool { true }
    package var canBeFetchedAgain: Bool { false }

    package func picture(at location: String) async throws -> Cover? { nil }

    /// The length and format, decoding the audio if they are not known yet.
    package func info() async throws -> AudioInfo {
        if let knownInfo { knownInfo } else { try await run(InfoJob()) }
    }

    /// The part of the audio that a job should measure: `range`, widened to multiples of `grain`.
    func passage(_ range: TimeRange) -> Passage {
        guard grain > 1, let info = knownInfo, let frames = try? info.frames(in: range) else {
            return Passage(range, info: knownInfo)
        }
        let start = info.seconds(frames.lowerBound / grain * grain)
        let end = info.seconds((frames.upperBound + grain - 1) / grain * grain)
        return Passage(TimeRange(start: start, end: range.end == nil ? nil : end), info: info)
    }
}

extension AudioInfo {
    /// The frames of `range`. Throws an error that says how long the audio is if it ends before.
    package func frames(in range: TimeRange) throws(OptionError) -> Range<Int> {
        if let frames = range.frames(sampleRate: sampleRate, audioFrames: frames) { return frames }
        throw OptionError(
            "start",
            "\(option: "start") is \(JSON.number(range.start).text) s, but the audio ends at "
                + "\(JSON.number(duration).text) s. Choose an earlier start.")
    }

    /// Which tracks were read, such as "track 2 of 3". Nil for a file with one track.
    package var tracksInWords: String? {
        guard !tracks.isEmpty else { return nil }
        let noun = tracksRead.count == 1 ? "track" : "tracks"
        return "\(noun) \(tracksRead.map(String.init).joined(separator: ", ")) of \(tracks.count)"
    }

    package func seconds(_ frames: Int) -> Double { Double(frames) / Double(sampleRate) }
}
