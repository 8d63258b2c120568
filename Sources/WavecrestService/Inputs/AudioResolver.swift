import WavecrestDecoding
import WavecrestOptions
import WavecrestViews

/// Gets the summary of each input of a request, however its audio was named.
final class AudioResolver: Sendable {
    private let library: SummaryLibrary
    private let editor: StoreEditor
    private let urls: URLCache
    private let demo: DemoCache

    init(library: SummaryLibrary, editor: StoreEditor, urls: URLCache, demo: DemoCache) {
        self.library = library
        self.editor = editor
        self.urls = urls
        self.demo = demo
    }

    /// Resolves the inputs, and runs `work` on them.
    ///
    /// `work` may turn out to need a source that has been evicted. If any input is a URL, it is
    /// then fetched again and `work` runs a second time from the start, since the URL's audio may
    /// have changed.
    func withAudio<Value>(
        of inputs: [RequestedInput], trace: Trace, observer: Progress.Observer? = nil,
        _ work: ([ResolvedAudio]) async throws -> Value
    ) async throws -> Value {
        func attempt(needsSource: Bool, isFirst: Bool = false) async throws -> Value {
            var resolved: [ResolvedAudio] = []
            for input in inputs {
                if isFirst, let found = input.found {
                    resolved.append(found)
                    continue
                }
                let audio = try await resolve(
                    input.reference, needsSource: needsSource, trace: trace, observer: observer)
                resolved.append(
                    try await selectTracks(of: input, in: audio, trace: trace, observer: observer))
            }
            return try await work(resolved)
        }
        do {
            return try await attempt(needsSource: false, isFirst: true)
        } catch ViewError.sourceEvicted where inputs.contains(where: \.isRemote) {
            return try await attempt(needsSource: true)
        } catch is DamagedSummary {
            return try await attempt(needsSource: false)
        }
    }

    /// Resolves a request's only input, unless `patience` runs out first.
    func resolve(_ input: RequestedInput, within patience: Patience, trace: Trace) async throws
        -> Patience.Outcome<RequestedInput>
    {
        var input = input
        if case .remote(var remote) = input.reference {
            remote.isPolled = true
            remote.takesEndless = patience.end != nil
            input.reference = .remote(remote)
        }
        // What is measured while a file arrives is its default track.
        return try await patience.wait(isEarlyAudioWanted: input.tracks == .default) {
            [self, input] observer in
            var resolved = input
            let audio = try await resolve(input.reference, trace: trace, observer: observer)
            if input.reference.upload != nil { resolved.reference = .resolved(audio) }
            resolved.found = try await selectTracks(
                of: input, in: audio, trace: trace, observer: observer)
            return resolved
        }
    }

    /// Decodes and stores the uploads among `inputs` now, and leaves the others for `withAudio`.
    func storingUploads(of inputs: [RequestedInput], trace: Trace) async throws -> [RequestedInput]
    {
        var inputs = inputs
        for index in inputs.indices where inputs[index].reference.upload != nil {
            inputs[index].reference = .resolved(
                try await resolve(inputs[index].reference, trace: trace))
        }
        return inputs
    }

    /// Resolves audio to the summary of its default track.
    private func resolve(
        _ reference: AudioReference, needsSource: Bool = false, trace: Trace,
        observer: Progress.Observer? = nil
    ) async throws -> ResolvedAudio {
        switch reference {
        case .demo: try await demo.audio()
        case .stored(let id):
            try await trace.measure("load") {
                ResolvedAudio(try await library.require(id, observer: observer))
            }
        case .remote(let remote):
            try await trace.measure("fetch") {
                try await urls.find(remote, needsSource: needsSource, observer: observer)
            }
        case .upload(let received, let policy):
            try await trace.measure("decode") {
                try await editor.add(received, policy, observer: observer)
            }
        case .resolved(let audio): audio
        }
    }

    /// Turns audio with the summary of its default track into that of the tracks which `input`
    /// chose.
    private func selectTracks(
        of input: RequestedInput, in audio: ResolvedAudio, trace: Trace,
        observer: Progress.Observer?
    ) async throws -> ResolvedAudio {
        var audio = audio
        audio.input = input.input
        audio.requestedTracks = input.tracks
        if try isDefault(input, in: audio.record) { return audio }
        audio.tracks = input.tracks
        audio.chosen = try await trace.measure("decode") { [audio] in
            try await library.summaryOfOtherTracks(of: audio, observer: observer)
        }
        return audio
    }

    /// Whether the entry's own summary is the one that is wanted. Throws for a track that the file
    /// does not have.
    private func isDefault(_ input: RequestedInput, in record: AudioRecord) throws -> Bool {
        guard let highest = input.tracks.numbers.max() else { return true }
        // Versions before tracks did not record how many a file has, or which one they read. Their
        // summaries have no metadata, and only the source can tell.
        guard record.summarized.metadata != nil else { return false }
        let info = record.summarized.info
        let count = max(info.tracks.count, 1)
        guard highest <= count else {
            let option = input.input.trackOption
            throw option.error(
                "There is no track \(highest): the audio has \(count) sound track\(count == 1 ? "" : "s"). "
                    + "Change \(option: option), or leave it out.")
        }
        return count == 1 || input.tracks.numbers == info.tracksRead
    }
}

extension RequestedInput {
    fileprivate var isRemote: Bool {
        if case .remote = reference { true } else { false }
    }
}
