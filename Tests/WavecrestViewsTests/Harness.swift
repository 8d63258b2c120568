import Foundation
import Testing
import WavecrestDecoding
import WavecrestOptions
import WavecrestSystem
import WavecrestTestSupport
import WavecrestViews

let workers = WorkerPool(
    executable: builtProgram("WavecrestTestWorker"), workers: 2, queue: 10000,
    limits: DecodeLimits(maxDuration: 48 * 3600, maxChannels: 64))

/// Options from a query, which is taken as written, with no percent-decoding.
func options(_ query: String, for offering: some Offering) throws -> Options {
    let pairs = query.split(separator: "&").map { pair in
        let name = pair.prefix { $0 != "=" }
        return (name: String(name), value: String(pair.dropFirst(name.count + 1)))
    }
    return try Options(pairs, table: offering.options, owner: offering.name)
}

func plan(_ view: some View, _ query: String = "") throws -> Plan {
    let options = try options(query, for: view)
    let plan = try view.plan(options)
    try options.requireAllRead()
    return plan
}

func render(_ view: some View, _ query: String = "", audio: [UInt8]) async throws -> Output {
    try await plan(view, query).render(FileAudio(.inMemory(audio), workers: workers))
}

/// The option that `body` blames, and what it says.
func refusal(_ body: () async throws -> Any) async throws -> (option: String, message: String)? {
    do {
        _ = try await body()
        return nil
    } catch let error as OptionError {
        return (error.option, error.message.text(naming: Spelling.query))
    }
}

extension Output {
    /// Read by Foundation, and not by the reader under test.
    var json: [String: Any] {
        get throws {
            try #require(JSONSerialization.jsonObject(with: Data(bytes)) as? [String: Any])
        }
    }
}
