/// A parser under test. Whatever the input, it must not trap, and its promises must hold.
enum Harness: String, CaseIterable {
    case http, multipart, options, sniffing, precomputed, store, replies
    case specs, tags, diffs, playlists

    /// Says whether the parser accepted the input, and throws if it broke a promise.
    @discardableResult
    func run(_ input: [UInt8]) async throws -> Bool {
        switch self {
        case .http: try fuzzHTTP(input)
        case .multipart: try fuzzMultipart(input)
        case .options: try await fuzzOptions(input)
        case .sniffing: try fuzzSniffing(input)
        case .precomputed: try await fuzzPrecomputed(input)
        case .store: try fuzzStore(input)
        case .replies: try await fuzzReplies(input)
        case .specs: try fuzzSpecs(input)
        case .tags: try fuzzTags(input)
        case .diffs: try await fuzzDiffs(input)
        case .playlists: try fuzzPlaylists(input)
        }
    }

    /// Valid inputs to start from. They are made here, so that they follow a change of format.
    func seeds() async throws -> [[UInt8]] {
        switch self {
        case .http: httpSeeds.map { Array($0.utf8) }
        case .multipart: multipartSeeds.map { Array($0.utf8) }
        case .options: try await optionSeeds()
        case .sniffing: [shortAudio]
        case .precomputed: precomputedSeeds
        case .store: storeSeeds
        case .replies: try await replySeeds()
        case .specs: specSeeds.map { Array($0.utf8) }
        case .tags: [taggedAudio]
        case .diffs: diffSeeds
        case .playlists: playlistSeeds.map { Array($0.utf8) }
        }
    }
}

struct BrokenPromise: Error {
    let promise: String
}

func require(_ holds: Bool, _ promise: String) throws(BrokenPromise) {
    if !holds { throw BrokenPromise(promise: promise) }
}

extension [UInt8] {
    /// The first line as text, and all after it.
    var headAndRest: (head: String, rest: [UInt8]) {
        let head = prefix { $0 != UInt8(ascii: "\n") }
        return (String(decoding: head, as: UTF8.self), Array(dropFirst(head.count + 1)))
    }

    /// Pieces whose sizes the bytes themselves choose, so that the fuzzer varies those too.
    var pieces: [ArraySlice<UInt8>] {
        var (pieces, rest) = ([ArraySlice<UInt8>](), self[...])
        while let first = rest.first {
            let size = 1 + (Int(first) + count) % 23
            pieces.append(rest.prefix(size))
            rest = rest.dropFirst(size)
        }
        return pieces
    }
}
