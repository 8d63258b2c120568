import Testing
import WavecrestCrypto
import WavecrestSystem
import WavecrestTestSupport

/// What the kernel says of a live process.
struct ProcessFacts {
    let parent: Int32
    /// The processor time that it has used, in hundredths of a second.
    let ticks: Int

    /// Nil for one that has ended.
    init?(_ id: Int32) {
        guard let bytes = try? Files.read("/proc/\(id)/stat"),
            let nameEnd = bytes.lastIndex(of: UInt8(ascii: ")"))
        else { return nil }
        let fields = String(decoding: bytes[nameEnd...], as: UTF8.self).split(separator: " ")
        guard fields[1] != "Z", let parent = Int32(fields[2]), let user = Int(fields[12]),
            let system = Int(fields[13])
        else { return nil }
        self.parent = parent
        ticks = user + system
    }
}

extension ServerProcess {
    var temporaryFiles: [String] {
        get throws { try Files.list("\(store)/v1/tmp").map { "\(store)/v1/tmp/\($0)" } }
    }

    /// The most memory that it has held.
    var peakMegabytes: Int {
        get throws {
            let status = String(decoding: try Files.read("/proc/\(id)/status"), as: UTF8.self)
            return try #require(status.firstMatch(of: #/VmHWM:\s*(\d+)/#).flatMap { Int($0.1) })
                / 1000
        }
    }

    func workers() throws -> [Int32] {
        try Files.list("/proc").compactMap { Int32($0) }.filter { ProcessFacts($0)?.parent == id }
    }

    /// Sends all of an upload but its last byte, and waits until the server has a file for it.
    func beginUpload(of audio: KnownAudio) async throws -> TestClient {
        let client = try TestClient(port: port)
        try await client.sendRequest(
            "POST", "/v1/peaks?count=1", headers: ["Content-Length": "\(audio.file.count)"],
            body: audio.file.dropLast())
        try await waitUntil("the upload is spooled") { try !temporaryFiles.isEmpty }
        return client
    }
}

/// Audio that differs for each number, and whose right answers are known.
struct KnownAudio: Sendable {
    let file: [UInt8]
    let path: String
    private let level: Double
    private let frames: Int

    init(_ number: Int, frames leastFrames: Int = 10000) {
        level = Double(1 + number % 7) / 8
        frames = leastFrames + number
        file = wavFile(Array(repeating: Float(level), count: frames))
        path = "/v1/audio/\(SHA256.hash(file).hex)"
    }

    /// Whether this is the reply to `peaks?count=1`.
    func isMeasured(by reply: TestResponse) -> Bool {
        reply.status == 200 && reply.json.peaks.numbers == [level]
            && abs((reply.json.duration.number ?? 0) - Double(frames) / 8000) < 0.001
    }
}
