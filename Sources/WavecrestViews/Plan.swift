import WavecrestSystem

/// A view whose options have been read and checked, ready to run on audio.
package struct Plan: Sendable {
    /// The largest body of precomputed amplitudes. It holds as many numbers as a reply can.
    static let precomputedLimit = 64 << 20

    private let work: @Sendable (any Inputs) async throws -> Output
    /// Set by views that can also draw amplitudes which the caller has computed beforehand.
    package private(set) var renderPrecomputed: (@Sendable ([UInt8]) throws -> Output)?
    private var takesPoints = false

    /// How much is asked for. `View.sizedPlan` sets it.
    package var size = ReplySize.small
    /// `View.sizedPlan` sets this too.
    package var sampleNeed = SampleNeed.unlikely

    /// For a view of several inputs.
    package init(ofInputs render: @escaping @Sendable (any Inputs) async throws -> Output) {
        work = render
    }

    package init(_ render: @escaping @Sendable (any Audio) async throws -> Output) {
        work = { try await render($0.main) }
    }

    package init(
        render: @escaping @Sendable (any Audio) async throws -> Output,
        renderPrecomputed: @escaping @Sendable ([UInt8]) throws -> Output
    ) {
        self.init(render)
        self.renderPrecomputed = renderPrecomputed
    }

    /// The same plan, which also takes a data file of audiowaveform's in place of its audio.
    var takingPoints: Plan {
        var plan = self
        plan.takesPoints = true
        return plan
    }

    package func render(_ inputs: any Inputs) async throws -> Output { try await work(inputs) }

    /// Runs a view that has one input.
    package func render(_ audio: any Audio) async throws -> Output {
        try await work(SingleInput(main: audio))
    }

    /// Whether `file` holds precomputed amplitudes, and this view takes them.
    package func takesAsPrecomputed(_ file: FileDescriptor) throws -> Bool {
        guard takesPoints || renderPrecomputed != nil else { return false }
        return try takesAsPrecomputed(head: file.read(upTo: 4096, at: 0))
    }

    /// The same for a file that starts with these bytes.
    package func takesAsPrecomputed(head bytes: [UInt8]) -> Bool {
        let head = Array(bytes.prefix(4096))
        return takesPoints
            ? AudiowaveformPeaks.recognizes(head: head)
            : renderPrecomputed != nil && Precomputed.recognizes(head: head)
    }

    /// Runs on `file` if it holds precomputed amplitudes and this view takes them. Otherwise it
    /// returns nil, and the file is to be treated as audio.
    package func outputOfPrecomputed(_ file: FileDescriptor) async throws -> Output? {
        guard try takesAsPrecomputed(file) else { return nil }
        let size = try file.size()
        guard size <= Self.precomputedLimit else {
            throw ViewError.invalidRequest(
                "Precomputed data may have at most 64 MiB. Send fewer points.")
        }
        let bytes = try file.read(upTo: size, at: 0)
        if let renderPrecomputed { return try renderPrecomputed(bytes) }
        return try await render(PointsAudio(file: bytes))
    }
}
