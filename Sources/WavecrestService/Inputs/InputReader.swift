import WavecrestDecoding
import WavecrestFetching
import WavecrestOptions
import WavecrestViews

/// Finds out which audio a request names, from its path, its query and its body.
final class InputReader: Sendable {
    private let spooler: Spooler
    private let urls: URLCache
    private let keepsSource: Bool

    init(spooler: Spooler, urls: URLCache, keepsSource: Bool) {
        self.spooler = spooler
        self.urls = urls
        self.keepsSource = keepsSource
    }

    /// The request's inputs, with the main one first. Call it after the view has read its options.
    ///
    /// All the options are checked before the body is received, so a mistake costs no upload.
    /// `plan` is the view's, if it may take a body that is not audio.
    func read(_ context: RequestContext, plan: Plan? = nil) async throws -> [RequestedInput] {
        let route = context.routed.route
        let options = context.options
        let policy = try StoragePolicy(options, keepsSource: keepsSource)
        let cacheKey = try options.value(RouteOptions.cacheKey)
        let given = try route.inputs.map { try $0.values(in: options) }
        try options.requireAllRead()

        var references = try given.map {
            try reference(from: $0, in: context, cacheKey: cacheKey, policy: policy)
        }

        // The inputs that the path and the query do not name have to be in the body.
        let missing = references.indices.filter { references[$0] == nil }
        if let first = missing.first {
            guard route.takesBody else { throw route.inputs[first].missingError(for: route) }
            var files = try await receive(
                context, parts: missing.map { given[$0].input.name }, plan: plan)
            if let plan, given[first].tracks == .default {
                files[0].shared = spooler.sharedDecode(
                    for: plan, grain: context.grant.grain, early: files[0].slot.early)
            }
            for (index, file) in zip(missing, files) { references[index] = .upload(file, policy) }
        }
        return zip(given, references.compactMap(\.self)).map { values, reference in
            RequestedInput(input: values.input, reference: reference, tracks: values.tracks)
        }
    }

    /// The audio that the path or the query names for one input, or nil if they name none.
    private func reference(
        from values: InputOptions.Values, in context: RequestContext, cacheKey: String?,
        policy: StoragePolicy
    ) throws -> AudioReference? {
        let input = values.input
        if let id = input.isMain ? context.routed.id : values.id {
            return try AudioReference(id: id)
        }
        guard let url = values.url else { return nil }
        if input.isMain {
            return .remote(
                try urls.remote(url, cacheKey: cacheKey, policy: policy, for: context.body))
        }
        do {
            // `cacheKey` and `pin` are about the main input's URL, and not about this one.
            return .remote(
                try urls.remote(url, cacheKey: nil, policy: policy.unpinned, for: context.body))
        } catch let error as FetchError where error.kind == .invalidURL {
            throw OptionError(input.optionName("url"), "\(error.message)")
        }
    }

    private func receive(_ context: RequestContext, parts: [String], plan: Plan?) async throws
        -> [ReceivedFile]
    {
        try await context.trace.measure("receive") {
            try await spooler.receive(context.body, of: context.request, parts: parts, plan: plan)
        }
    }
}
