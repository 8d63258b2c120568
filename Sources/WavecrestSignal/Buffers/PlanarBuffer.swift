private import WavecrestCSignal

/// A queue of frames in which each channel's samples lie together. All of them are finite.
struct PlanarBuffer: ~Copyable {
    let channelCount: Int
    let capacity: Int
    private(set) var count = 0
    private let storage: AlignedBuffer<Float>

    init(channelCount: Int, capacity: Int) {
        self.channelCount = channelCount
        self.capacity = capacity
        storage = AlignedBuffer(repeating: 0, count: channelCount * capacity)
    }

    var isFull: Bool { count == capacity }

    subscript(channel: Int) -> UnsafeMutablePointer<Float> { storage.start + channel * capacity }

    /// Moves as many frames as fit from the front of `samples`, and says whether there were any.
    mutating func take(from samples: inout UnsafeBufferPointer<Float>) -> Bool {
        let frames = min(samples.count / channelCount, capacity - count)
        guard frames > 0, let source = samples.baseAddress else { return false }
        for channel in 0..<channelCount {
            wavecrest_copy_channel(source + channel, channelCount, frames, self[channel] + count)
        }
        count += frames
        samples = UnsafeBufferPointer(rebasing: samples[(frames * channelCount)...])
        return true
    }

    mutating func appendSilence(frames: Int) {
        precondition(frames <= capacity - count)
        for channel in 0..<channelCount {
            (self[channel] + count).update(repeating: 0, count: frames)
        }
        count += frames
    }

    mutating func removeFirst(_ frames: Int) {
        precondition(frames <= count)
        count -= frames
        for channel in 0..<channelCount {
            self[channel].update(from: self[channel] + frames, count: count)
        }
    }
}
