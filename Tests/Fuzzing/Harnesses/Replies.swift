import WavecrestSystem

@testable import WavecrestDecoding

/// Views that between them ask for every job, with and without knowing the audio beforehand.
private let requests: [(target: String, isKnown: Bool)] = [
    ("peaks?count=3&channels=split", false),
    ("peaks?format=telegram", false),
    ("waveform.svg?count=4&axis=true", false),
    ("peaks.dat?samplesPerPixel=500", false),
    ("spectrum?fftSize=64&bands=4", true),
    ("spectrum.svg?fftSize=64&bands=all&time=0.5&axis=true", false),
    ("spectrogram?fftSize=64&count=2&bands=3", true),
    ("spectrogram?fftSize=64&count=2&format=wavesurfer", false),
    ("spectrogram.png?width=4&height=4", false),
    ("analysis", true),
    ("check?minLoudness=-20&maxSilence=1", false),
]

/// The input is one byte that picks a request or a kind of message, and then what a worker that
/// has been taken over might send. Whatever the server believes of it must be safe to use.
func fuzzReplies(_ input: [UInt8]) async throws -> Bool {
    guard let choice = input.first.map(Int.init) else { return false }
    let payload = Array(input.dropFirst())
    guard choice >= requests.count else {
        let audio = LocalAudio(isKnown: requests[choice].isKnown, forgedReply: payload)
        return try await render(requests[choice].target) { try await $0.render(audio) }
    }
    guard choice != .init(UInt8.max) else {
        var log = FFmpegLog()
        log.append(payload)
        return log.contents.duration != nil
    }
    switch try? WorkerMessage(tag: UInt8(choice - requests.count), payload: payload) {
    case nil:
        return false
    case .startFFmpeg(let request):
        try require(request.arguments.last == "pipe:1", "ffmpeg writes to its pipe.")
    case .result(let bytes):
        _ = InfoJob().output(from: bytes)
        if let summarized = SummaryJob().output(from: bytes) { try measure(summarized.summary) }
    default:
        break
    }
    return true
}

func replySeeds() async throws -> [[UInt8]] {
    let info = AudioInfo(sampleRate: 8000, channelCount: 2, frames: shortSummary.frames)
    let summarized = SummarizedAudio(info: info, summary: shortSummary).bytes
    var payloads: [[UInt8]] = []
    for request in requests {
        let audio = LocalAudio(isKnown: request.isKnown)
        _ = try await render(request.target) { try await $0.render(audio) }
        // The summary of the whole audio is longer than the fuzzer's inputs.
        payloads.append(audio.lastReply.withLock { $0.count > 4000 ? summarized : $0 })
    }
    payloads += [
        JobProgress(fraction: 0.5, amplitudes: [0.5, 0]).bytes, summarized,
        DecodeError.crashed.bytes, FFmpegRequest(format: .m4a, bytes: 0..<9).bytes,
    ]
    let log = """
        [info]   Duration: 00:00:01.50, start: 0
        [info] Stream mapping:
        [aac @ 0x1] [error] partial file
        [info] Input stream #0:0 changed from rate:8000 ch:1 to rate:8000 ch:2
        [info] Reconfiguring filter graph: changed to 8000 Hz, 5.1(side), s16

        """
    return payloads.enumerated().map { [UInt8($0)] + $1 } + [[.max] + log.utf8]
}
