import Testing
import WavecrestSystem
import WavecrestTestSupport

@testable import WavecrestStore

let block = EntryFile.blockSize

/// Stands for an audio file. Its summary takes one block.
struct Clip {
    let bytes: [UInt8]
    let id: AudioID
    var summary: StoredSummary

    init(_ name: String, blocks: Int = 1) {
        bytes = Array(name.utf8) + Array(repeating: 7, count: blocks * block - name.utf8.count)
        id = AudioID(hashing: bytes)
        summary = StoredSummary(
            revision: 1, sourceSize: bytes.count, bytes: Array("summary of \(name)".utf8))
    }
}

/// A store in a directory of its own, which can be restarted and tampered with.
final class Bench {
    let directory: TemporaryDirectory
    private(set) var store: Store!

    init(blocks: Int? = nil) throws {
        directory = try TemporaryDirectory()
        try restart(blocks: blocks)
    }

    func restart(blocks: Int? = nil, meanwhile: () throws -> Void = {}) throws {
        store = nil
        try meanwhile()
        store = try Store(directory: directory.path, budget: blocks.map { $0 * block })
    }

    func add(_ clips: Clip..., keepSource: Bool = true, pin: Pin? = nil) throws {
        for clip in clips {
            try store.add(upload(clip), summary: clip.summary, keepSource: keepSource, pin: pin)
        }
    }

    func upload(_ clip: Clip) throws -> SpooledFile {
        let spool = try store.makeSpool()
        try spool.append(clip.bytes)
        return spool.finish()
    }

    func source(_ clip: Clip) throws -> [UInt8]? { try store.source(clip.id)?.contents() }

    /// A letter a clip: `S` with its source, `s` for the summary alone, and `-` if it is gone.
    func holds(_ clips: Clip...) -> String {
        clips.map { store.entry($0.id).map { $0.hasSource ? "S" : "s" } ?? "-" }.joined()
    }

    func path(_ kind: EntryFile.Kind, of clip: Clip) throws -> String {
        store.directory.path(of: try #require(store.record(clip.id)?.part(kind)), in: clip.id)
    }

    func temporaryFiles() throws -> [String] { try Files.list("\(directory.path)/v1/tmp") }

    /// The paths of all entries' files.
    func files() throws -> [String] {
        let audio = "\(directory.path)/v1/audio"
        return try Files.list(audio).flatMap { shard in
            try Files.list("\(audio)/\(shard)").map { "\(audio)/\(shard)/\($0)" }
        }.sorted()
    }
}

extension FileDescriptor {
    func contents() throws -> [UInt8] { try read(upTo: size(), at: 0) }
}

func expectFull(sourceLocation: SourceLocation = #_sourceLocation, _ body: () throws -> Void) {
    let error = #expect(throws: StoreError.self, sourceLocation: sourceLocation, performing: body)
    #expect(
        error?.description.contains("WAVECREST_STORE_BUDGET") == true,
        sourceLocation: sourceLocation)
}

let a = Clip("a")
let b = Clip("b")
let c = Clip("c")
let d = Clip("d")
