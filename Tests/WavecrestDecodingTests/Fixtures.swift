import Glibc
import Testing
import WavecrestSystem
import WavecrestTestSupport
import WavecrestWaveform

@testable import WavecrestDecoding

let workerProgram = builtProgram("WavecrestTestWorker")
let sharedPool = WorkerPool(executable: workerProgram, workers: 2, queue: 10000)

func summarize(
    _ file: [UInt8], tracks: [Int] = [], in pool: WorkerPool = sharedPool
) async throws -> SummarizedAudio {
    try await pool.run(
        SummaryJob(), on: .inMemory(file), tracks: TrackSelection(tracks) ?? .default)
}

func refusal(of file: [UInt8], in pool: WorkerPool = sharedPool) async throws -> DecodeError {
    try await #require(throws: DecodeError.self) { try await summarize(file, in: pool) }
}

extension SummarizedAudio {
    var codes: [AudioWarning.Code] { info.warnings.map(\.code) }
    var peak: Float { summary.levels(count: 1).peaks()[0] }

    /// The time of the highest peak, to within 5 ms.
    var loudestTime: Double {
        let peaks = summary.levels(count: Int(info.duration * 200)).peaks()
        let loudest = peaks.indices.max { peaks[$0] < peaks[$1] } ?? 0
        return (Double(loudest) + 0.5) * info.duration / Double(peaks.count)
    }

    func peak(from start: Double, to end: Double) -> Float {
        let peaks = summary.levels(count: Int(info.duration * 100)).peaks()
        return peaks.prefix(Int(end * 100)).dropFirst(Int(start * 100)).max() ?? .nan
    }
}

/// A tone that glides and swells, over a little noise, so that no two stretches are alike.
func music(seconds: Double, sampleRate: Int, channelCount: Int = 1) -> [Float] {
    var random = SeededRandom(seed: 1)
    return (0..<Int(seconds * Double(sampleRate)) * channelCount).map { index in
        let time = Double(index / channelCount) / Double(sampleRate)
        let tone = sin(2 * .pi * (440 * time + 20 * sin(time))) * (0.4 + 0.1 * cos(time))
        return Float(tone) + Float(Int8(truncatingIfNeeded: random.next())) / 12800
    }
}

/// A WAV file in other forms. A recipe is ffmpeg's output options, then a file name.
func encode(_ wav: [UInt8], as recipes: [String]) async throws -> [[UInt8]] {
    let directory = try TemporaryDirectory()
    var arguments = ["ffmpeg", "-v", "error", "-i", try directory.write(wav, named: "input.wav")]
    var paths: [String] = []
    for (index, recipe) in recipes.enumerated() {
        let words = recipe.split(separator: " ").map(String.init)
        paths.append("\(directory.path)/\(index)-\(words[words.count - 1])")
        arguments += words.dropLast() + [paths[index]]
    }
    let result = try await runProgram(arguments)
    try #require(result.status == 0, "\(result.errors)")
    defer { withExtendedLifetime(directory) {} }
    return try paths.map(Files.read)
}

func encode(_ wav: [UInt8], as recipe: String) async throws -> [UInt8] {
    try await encode(wav, as: [recipe])[0]
}

/// A file that ffmpeg makes from `sources`, which are in its lavfi language, by a recipe.
func synthesize(_ sources: String..., as recipe: String) async throws -> [UInt8] {
    let directory = try TemporaryDirectory()
    let words = recipe.split(separator: " ").map(String.init)
    let path = "\(directory.path)/\(words[words.count - 1])"
    let inputs = sources.flatMap { ["-f", "lavfi", "-i", $0] }
    let result = try await runProgram(
        ["ffmpeg", "-v", "error"] + inputs + words.dropLast() + [path])
    try #require(result.status == 0, "\(result.errors)")
    defer { withExtendedLifetime(directory) {} }
    return try Files.read(path)
}

/// A source for `synthesize`: a quiet tone with a loud burst of 4 ms at `time`.
func click(at time: Double, seconds: Double, sampleRate: Int = 48000) -> String {
    let level = "0.05+0.75*between(t,\(time - 0.002),\(time + 0.002))"
    return "aevalsrc='(\(level))*sin(2*PI*1000*t)':d=\(seconds):s=\(sampleRate)"
}

/// Two seconds of mono at 48 kHz.
let shortWAV = wavFile(music(seconds: 2, sampleRate: 48000), sampleRate: 48000)

extension [UInt8] {
    func replacing(at offset: Int, with bytes: [UInt8]) -> [UInt8] {
        var copy = self
        copy.replaceSubrange(offset..<offset + bytes.count, with: bytes)
        return copy
    }

    /// The pages of an Ogg file.
    var pages: [[UInt8]] {
        let starts = sequence(first: 0) { self.find("OggS", from: $0 + 1) }.map { $0 }
        return zip(starts, starts.dropFirst() + [count]).map { Array(self[$0..<$1]) }
    }

    /// An Ogg page with other bytes at `offset`, and the checksum to match.
    func page(with bytes: [UInt8], at offset: Int) -> [UInt8] {
        let page = replacing(at: offset, with: bytes).replacing(at: 22, with: [0, 0, 0, 0])
        let checksum = [UInt8](number: Int(OggChecksum.of(page)), width: 4, bigEndian: false)
        return page.replacing(at: 22, with: checksum)
    }
}

final class Recorder: SampleSink {
    var samples: [Float] = []

    func append(_ block: UnsafeBufferPointer<Float>) { samples += block }
}

struct NoFFmpeg: FFmpegAccess {
    let hasProgram = false

    func loadLibraries() -> Bool { false }
    func startProgram(_ request: FFmpegRequest) -> FFmpegPipes? { nil }
    func finishProgram(_ request: FFmpegRequest, gaveSamples: Bool) -> Bool { false }
}

/// A file as a job sees it, in this process.
func source(
    _ file: [UInt8], threads: Int = 1, meter: ProgressMeter = ProgressMeter { _ in }
) throws -> AudioSource {
    AudioSource(
        DecodeInput(file: InputFile(try .inMemory(file), size: file.count)),
        context: DecodeContext(threads: threads, meter: meter, ffmpeg: NoFFmpeg()))
}

extension Job {
    func run(on source: AudioSource) throws -> Output {
        try run(on: AudioSources([.audio: source]))
    }
}

/// Runs heavy work away from the threads that other suites' tasks share.
let background = BlockingPool(width: 2)

/// A file under /proc, or nothing if the process has gone.
func processFile(_ id: Int32, _ name: String) -> String {
    String(decoding: (try? Files.read("/proc/\(id)/\(name)")) ?? [], as: UTF8.self)
}
