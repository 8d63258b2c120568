import WavecrestSystem
import WavecrestWaveform

@testable import WavecrestStore

private let id = AudioID(hashing: [])

/// The input is read as a file of the store, as what such a file seals, and as a file's name.
func fuzzStore(_ input: [UInt8]) throws -> Bool {
    let opened = SealedFile(opening: input, label: id.digest)
    if let opened { try require(opened.sealed == input, "Only a whole file opens.") }

    // No mutation gets past a checksum, so the payloads are also read without one.
    var sealed = SealedFile(payload: input).sealed
    try require(SealedFile(opening: sealed, label: id.digest)?.payload == input, "A seal opens.")
    sealed[input.reduce(0) { $0 + Int($1) } % sealed.count] ^= 1
    try require(SealedFile(opening: sealed, label: id.digest) == nil, "A changed bit is noticed.")

    let (link, summary) = (try? URLLink(bytes: input), try? Summary(bytes: input))
    if let link { try require(URLLink(bytes: link.bytes) == link, "A link is read as written.") }
    if let summary { try measure(summary) }

    let name = String(decoding: input, as: UTF8.self)
    let (part, change) = (EntryFile.parse(name: name, size: input.count), JournalEntry(key: name))
    _ = (part?.part.bytes, change?.key)
    return opened != nil || link != nil || summary != nil || part != nil || change != nil
}

/// Uses a summary as the views do.
func measure(_ summary: Summary) throws {
    for range in [0..<summary.frames, summary.frames / 3..<summary.frames / 2 + 1] {
        _ = summary.resolves(Buckets(range, count: 7))
        try measure(summary.levels(count: 7, in: range))
    }
}

func measure(_ levels: Levels) throws {
    let values = levels.rms() + levels.peaks()
    try require(values.allSatisfy { $0.isFinite && $0 >= 0 }, "Levels are numbers, from zero up.")
}

let shortSummary = Summary(
    samples: (0..<40).map { Float($0 % 7 - 3) / 4 }, channelCount: 2, sampleRate: 8000)!

let storeSeeds = [
    SealedFile(payload: shortSummary.bytes).sealed,
    shortSummary.bytes,
    URLLink(id: id, freshUntil: 1, entityTag: "\"a\"", lastModified: "b").bytes,
    Array(EntryFile(.summary, tag: 1000, size: 1).name(in: id).utf8),
    Array(JournalEntry(time: 1, id: id, kind: .pin).key.utf8),
]

extension SealedFile {
    fileprivate var sealed: [UInt8] { payload + trailer(label: id.digest) }
}
