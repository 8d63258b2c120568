import WavecrestAdmission

// Estimates for admission. They need only be right within a small factor: they decide the order of
// jobs, and how many large ones run at once.

extension Cost {
    /// A worker process with a decoder in it.
    package static let worker = Cost(memory: 20_000_000)

    /// Decoding files of this many bytes, at the speed of MP3. Up to 8 MiB counts as short.
    static func decoding(bytes: Int) -> Cost { worker + Cost(seconds: Double(bytes) / 3e7) }

    /// A job that is known not to be short.
    static let leastOfLongJob = Cost(seconds: 1)

    /// A result of this many bytes, which is in the worker and in the server for a moment.
    static func result(bytes: Int) -> Cost { Cost(memory: 3 * bytes) }
}

extension Job {
    package var extraCost: Cost { .nothing }

    package func cost(ofBytes size: Int) -> Cost {
        .decoding(bytes: isBrief ? min(size, 2 << 20) : size) + extraCost
    }
}

extension SummaryJob {
    /// The length is not known yet. A summary is about as large as its audio at 48 kbit/s, and
    /// never above 64 MB. The worker and the server each hold it once.
    package func cost(ofBytes size: Int) -> Cost {
        .decoding(bytes: size) + Cost(memory: 2 * min(size, 64_000_000))
    }
}

extension BandJob {
    package var extraCost: Cost { .result(bytes: resultBytes) }
}

extension CoverJob {
    /// The pixels of the largest picture that is decoded.
    package var extraCost: Cost { Cost(memory: 3 * Cover.mostPixels) }
}
