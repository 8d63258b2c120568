import Glibc
import Testing
import WavecrestSystem

@testable import WavecrestDecoding

private func pool(usingProgram path: String?) -> WorkerPool {
    WorkerPool(
        executable: workerProgram, workers: 2, queue: 10000, ffmpeg: path,
        usesFFmpegLibraries: false)
}

/// Workers that use the system's ffmpeg program, as they do where its libraries are missing.
let programPool = pool(usingProgram: ChildProcess.path(of: "ffmpeg"))

/// Workers for each other version of ffmpeg that `scripts/setup test` has installed, by its path.
let otherFFmpegs: [String: WorkerPool] = {
    let paths = getenv("TEST_FFMPEGS").map { String(cString: $0) } ?? ""
    return Dictionary(
        uniqueKeysWithValues: paths.split(separator: "\n").map(String.init).map {
            ($0, pool(usingProgram: $0))
        })
}()

/// The summary by FFmpeg's libraries. It also expects the ffmpeg program to give the same, and with
/// `allVersions` every other version of that program.
@discardableResult
func summarizeEveryWay(
    _ file: [UInt8], tracks: [Int] = [], allVersions: Bool = false,
    sourceLocation: SourceLocation = #_sourceLocation
) async throws -> SummarizedAudio {
    /// What users see of the audio. How a later job may seek in it differs between the ways.
    func shown(_ info: AudioInfo) -> AudioInfo {
        var info = info
        info.access = .fromStart
        info.seekPoints = nil
        return info
    }
    var pools = allVersions ? otherFFmpegs : [:]
    pools["the system's ffmpeg"] = programPool
    let audio = try await summarize(file, tracks: tracks)
    for (name, pool) in pools {
        let other = try await summarize(file, tracks: tracks, in: pool)
        #expect(shown(other.info) == shown(audio.info), "\(name)", sourceLocation: sourceLocation)
        #expect(other.metadata == audio.metadata, "\(name)", sourceLocation: sourceLocation)
        guard other.info.channelCount == audio.info.channelCount else { continue }
        for channel in 0..<audio.info.channelCount {
            let levels = [audio, other].map { $0.summary.levels(count: 50).rms(channel: channel) }
            let distance = zip(levels[0], levels[1]).map { abs($0 - $1) }.max() ?? .nan
            #expect(distance < 0.002, "\(name)", sourceLocation: sourceLocation)
        }
    }
    return audio
}
