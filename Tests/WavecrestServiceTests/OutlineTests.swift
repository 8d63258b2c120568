import Testing
import WavecrestStore
import WavecrestSystem
import WavecrestTestSupport

@testable import WavecrestService

/// A large summary stays on disk, and is read through its outline.
struct OutlineTests {
    /// Short, but with so many channels that its summary has 4.3 MB.
    private static let audio: [UInt8] = {
        var random = SeededRandom(seed: 1)
        let samples = (0..<5600 * 64).map {
            Float($0 / 64 % 97) * .random(in: -0.01...0.01, using: &random)
        }
        return wavFile(samples, channelCount: 64)
    }()
    private static let views = [
        "peaks?count=7", "peaks?count=300&start=0.1", "peaks?count=33&bins=660",
    ]

    private let audio = Self.audio
    private let path = "/v1/audio/\(id(of: Self.audio))"

    private func answers(of service: TestService) async throws -> [[Double]] {
        var answers: [[Double]] = []
        for view in Self.views {
            answers.append(try await service.get("\(path)/\(view)").json.peaks.numbers)
        }
        return answers
    }

    @Test func aSummaryOfAnEarlierReleaseGetsAnOutlineAndGivesTheSameAnswers() async throws {
        let service = try TestService { $0.memoryCache = 0 }
        var right: [[Double]] = []
        for view in Self.views {
            let reply = try await service.send("POST", "/v1/\(view)&store=none", body: audio)
            try #require(reply.status == 200, "\(reply.text)")
            right.append(reply.json.peaks.numbers)
        }
        try await service.upload(audio, "store=summary")
        #expect(try await answers(of: service) == right)

        let summary = try #require(try service.store.summary(AudioID(hashing: audio)))
        let earlier = try TestService { $0.memoryCache = 0 }
        try earlier.store.putSummary(summary, for: AudioID(hashing: audio))
        #expect(try await answers(of: earlier) == right)
        let outline = try Files.read(earlier.path(ofKind: "derived", of: audio))
        #expect(outline.count < summary.bytes.count / 50)
    }

    @Test func aLargeSummaryIsNotKeptInMemory() async throws {
        let service = try TestService()
        try await service.upload(audio)
        #expect(try await service.get("\(path)/waveform.png").status == 200)
        #expect(!service.backend.library.hasInMemory(AudioID(hashing: audio)))
    }

    @Test func aDamagedPageIsNoticedAndTheSummaryIsMadeAgain() async throws {
        let service = try TestService { $0.memoryCache = 0 }
        try await service.upload(audio)
        let right = try await answers(of: service)
        try service.flipBit(inFileOfKind: "summary", of: audio, at: 4_000_002)
        #expect(try await answers(of: service) == right)
        #expect(try await service.metric("decodes_total") == 2)
        #expect(try await service.metric("store_damaged_files_total") == 1)
    }
}
