import WavecrestDecoding
import WavecrestSystem
import WavecrestWaveform

/// An open audio or video file. Its format is told from its content.
///
///     let audio = try AudioFile("film.mkv", tracks: [2])
///     let summary = try await audio.summary()
///     let chapters = try await audio.metadata().chapters
///
/// Nothing is decoded until you ask. `summary`, `info` and `metadata` share one decode, whose result
/// is kept. Each analysis or spectrum decodes its range again.
public struct AudioFile: Sendable {
    let source: DecodedSource

    /// Opens a file.
    ///
    /// - Parameters:
    ///   - path: A regular file. It stays open for as long as this value lives.
    ///   - tracks: The sound tracks to read, counted from 1. Several are measured as the channels
    ///     of one programme. With none, the file's default track is read.
    ///   - decoder: Where decoding runs. The default is this process, with no confinement.
    public init(_ path: String, tracks: [Int] = [], decoder: AudioDecoder = .inProcess)
        throws(WavecrestError)
    {
        try self.init(file: .openRegularFile(path), tracks: tracks, decoder: decoder)
    }

    /// Takes the bytes of a whole file, such as the body of an upload.
    public init(bytes: [UInt8], tracks: [Int] = [], decoder: AudioDecoder = .inProcess)
        throws(WavecrestError)
    {
        let file = try convertingErrors { try FileDescriptor.inMemory(bytes) }
        try self.init(file: file, tracks: tracks, decoder: decoder)
    }

    private init(file: FileDescriptor, tracks: [Int], decoder: AudioDecoder) throws(WavecrestError)
    {
        guard let selection = tracks.isEmpty ? .default : TrackSelection(tracks) else {
            throw WavecrestError(
                .invalidArgument,
                "tracks must be up to \(TrackSelection.mostTracks) different numbers from 1 to 128."
            )
        }
        source = DecodedSource(JobInput(file: file, tracks: selection), decoder: decoder)
    }

    /// The levels of the whole audio, from which waveforms are drawn.
    ///
    /// A file that is cut short or partly damaged still gives a summary of what could be decoded.
    /// The `warnings` of `info()` say so.
    public func summary() async throws(WavecrestError) -> Summary {
        try await source.summary().summary
    }

    /// The length, format and tracks of the audio, and what was wrong with the file.
    public func info() async throws(WavecrestError) -> AudioInfo {
        try await source.summary().info
    }

    /// The file's tags and chapters, and its bit depth or bit rate.
    public func metadata() async throws(WavecrestError) -> Metadata {
        guard let metadata = try await source.summary().metadata else {
            throw WavecrestError(.decoderCrashed, "The worker gave no tags. Check its version.")
        }
        return metadata
    }
}
