/// How much work may run and wait at once.
package struct AdmissionLimits: Sendable {
    /// How many jobs of one kind may compute at once, besides the one in its express place. All
    /// kinds together get one more, so that none can take all the places.
    package var cores: Int
    /// How many jobs of one kind may wait. Short jobs, long jobs, guests and each origin are counted
    /// apart, so that one cannot crowd out another.
    package var queue: Int
    /// The bytes that all places may hold together.
    package var memory: Int

    package var fetching = 64
    package var receiving = 256
    package var streaming = 64

    package init(cores: Int, queue: Int, memory: Int = .max) {
        self.cores = max(cores, 1)
        self.queue = queue
        self.memory = memory
    }

    /// The memory that is kept for express places.
    var expressMemory: Int { memory / 8 }
    /// The memory for all other places.
    var generalMemory: Int { memory - expressMemory }
    /// The part of `generalMemory` that work which waits for bytes may hold. It can hold it for
    /// hours, so it must leave enough for a large picture.
    var waitingMemory: Int { generalMemory / 2 }

    /// The number of places of a kind, not counting its express place.
    func places(for kind: WorkKind) -> Int {
        switch kind {
        case .fetching: fetching
        case .receiving: receiving
        case .streaming: streaming
        case .decoding, .drawing, .encoding, .loading: cores
        }
    }
}
