import Testing
import WavecrestDecoding
import WavecrestSignal
import WavecrestStore
import WavecrestSystem
import WavecrestTestSupport
import WavecrestWaveform

@testable import WavecrestService

/// An analysis in version 1, which has no noise floor, room tone or largest loudness.
struct StoredAnalysisTests {
    private let audio = tone()

    /// Stores one whose loudness is −42, which shows that it was not measured again.
    private func storeOldAnalysis(in service: TestService) async throws {
        let job = SummaryJob()
        let info = try InProcessRunner().run(job, on: .inMemory(audio)).info
        var writer = ByteWriter()
        info.write(to: &writer)
        writer.write(true)
        writer.write(UInt8(1))
        writer.write([Analysis.Stretch(start: 0, end: 1)])
        writer.write(true)
        writer.write(-42.0)
        for _ in 0..<5 { writer.write(false) }
        writer.write(0.0)
        writer.write(false)
        // The clipping and the silences: counts, lengths and lists, all of them zero.
        for _ in 0..<7 { writer.write(0) }
        let analysis = AnalysisJob(AnalysisSettings(), of: Passage(TimeRange(start: 0), info: info))
        try service.store.putDerived(
            writer.bytes, for: AudioID(hashing: audio),
            key: DerivedResults.key(of: analysis, tracks: .default))
    }

    @Test func itIsServedWithNullsOnceItsSourceIsGone() async throws {
        let service = try TestService()
        let path = try await service.upload(audio, "store=summary")
        try await storeOldAnalysis(in: service)
        let reply = try await service.get("\(path)/analysis")
        #expect(reply.json.loudness.number == -42)
        #expect(reply.text.contains(#""noiseFloor":null"#))
        #expect(reply.text.contains(#""leadingRoomTone":null"#))
        #expect(try await service.get("\(path)/check?maxLoudness=-40&bitDepth=16").status == 200)
        for view in ["check?maxNoiseFloor=-60", "check?preset=ebu-r128-s1", "check.png"] {
            #expect(try await service.get("\(path)/\(view)").status == 410, "\(view)")
        }
    }

    @Test func itIsMeasuredAgainWhileItsSourceIsThere() async throws {
        let service = try TestService()
        let path = try await service.upload(audio)
        try await storeOldAnalysis(in: service)
        #expect(try await service.get("\(path)/analysis").json.noiseFloor.number == -9.03)

        try await service.send("PUT", "\(path)/pin?pin=summary")
        try await service.send("DELETE", "/v1/cache")
        #expect(try await service.get("\(path)/source").status == 410)
        #expect(try await service.get("\(path)/check?maxNoiseFloor=-60").status == 422)
        #expect(try await service.get("\(path)/check.png?preset=ebu-r128").status == 200)
    }
}
