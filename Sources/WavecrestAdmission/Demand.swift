/// What some work is estimated to take, before it starts.
package struct Cost: Equatable, Sendable {
    package static let nothing = Cost()

    /// Processor time.
    package var seconds: Double
    /// The most bytes that it holds at once, in any process.
    package var memory: Int

    package init(seconds: Double = 0, memory: Int = 0) {
        self.seconds = seconds
        self.memory = memory
    }

    package static func + (left: Cost, right: Cost) -> Cost {
        Cost(seconds: left.seconds + right.seconds, memory: left.memory + right.memory)
    }
}

/// The kinds of work. Each has its own queue, and its own label in the metrics.
package enum WorkKind: String, CaseIterable, Sendable {
    /// A job in a worker process, on a file that is all there.
    case decoding
    /// Making a picture.
    case drawing
    /// Making any other reply, such as JSON.
    case encoding
    /// Reading a whole summary from the disk.
    case loading
    /// A download.
    case fetching
    /// An upload.
    case receiving
    /// A worker process that decodes bytes as they arrive, and so is idle most of the time.
    case streaming

    /// Whether it keeps a core busy. Other work mostly waits for the network.
    var computes: Bool { ![.fetching, .receiving, .streaming].contains(self) }

    /// Whether it can wait for a place. Bytes that are on their way to us cannot.
    var queues: Bool { self != .receiving && self != .streaming }

    /// The longest work that counts as short. For decoding that is about ten minutes of audio.
    var shortSeconds: Double { self == .decoding ? 0.3 : 0.05 }

    /// The longest estimated wait that is accepted. A decode may wait longer than a reply, since
    /// its audio has been transferred already.
    var longestWait: Double { self == .drawing || self == .encoding ? 30 : .infinity }
}

/// A request for a place.
package struct Demand: Sendable {
    /// Set for the tasks of a guest's request. A guest's work must be small, and comes last.
    @TaskLocal package static var isForGuest = false

    /// The most that a guest's work may cost.
    package static let guestAllowance = Cost(seconds: 0.3, memory: 64_000_000)

    package let kind: WorkKind
    package var cost: Cost
    /// For fetching: the scheme, host and port. Origins share the places between them.
    package let origin: String?
    let isForGuest = Demand.isForGuest

    package init(_ kind: WorkKind, _ cost: Cost = .nothing, origin: String? = nil) {
        self.kind = kind
        self.cost = cost
        self.origin = origin
    }

    var isShort: Bool { kind.computes && !isForGuest && cost.seconds <= kind.shortSeconds }

    var exceedsGuestAllowance: Bool {
        cost.seconds > Self.guestAllowance.seconds || cost.memory > Self.guestAllowance.memory
    }
}

/// Why work was not given a place.
package enum AdmissionError: Error, Equatable {
    /// Too much work of this kind runs or waits.
    case busy(WorkKind)
    /// The work costs more than `Demand.guestAllowance`.
    case tooMuchForGuest
    case stopping
}
