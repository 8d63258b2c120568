import Foundation
import Testing
import WavecrestDecoding
import WavecrestSystem
import WavecrestViews

/// Audio as the server has it: decoded before, and perhaps without its source.
struct KnownAudio: Audio {
    let knownInfo: AudioInfo?
    var grain = 1
    var hasSource = true
    private let file: FileAudio

    init(_ bytes: [UInt8]) async throws {
        file = FileAudio(try .inMemory(bytes), workers: workers)
        knownInfo = try await file.summary().info
    }

    func summary() async throws -> SummarizedAudio { try await file.summary() }

    func run<Work: Job>(_ job: Work) async throws -> Work.Output {
        guard hasSource else { throw ViewError.sourceEvicted }
        return try await file.run(job)
    }

    func remembered<Work: Job>(_ job: Work) async throws -> Work.Output { try await file.run(job) }
}

extension [String: Any] {
    func figure(_ name: String) throws -> Double {
        try #require(self[name] as? NSNumber).doubleValue
    }

    func row(_ name: String) throws -> [Double] {
        try #require(self[name] as? [NSNumber]).map(\.doubleValue)
    }
}

/// The level of the bands' summed power.
func totalLevel(_ decibels: [Double]) -> Double {
    10 * log10(decibels.reduce(0) { $0 + pow(10, $1 / 10) })
}
