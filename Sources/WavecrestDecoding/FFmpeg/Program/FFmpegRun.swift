import Glibc
import WavecrestSystem

/// The worker's end of a running ffmpeg: its samples, their timestamps and its log.
///
/// Whichever pipe it waits for, it empties the others, since a full pipe would stop the program.
final class FFmpegRun {
    /// What has been read from a pipe and not yet used.
    private final class Inflow {
        let pipe: FileDescriptor
        private(set) var isOpen = true
        private var storage = UnsafeMutableRawBufferPointer.allocate(byteCount: 0, alignment: 16)
        private var unused = 0..<0

        init(_ pipe: FileDescriptor) { self.pipe = pipe }

        deinit { storage.deallocate() }

        var bytes: UnsafeMutableRawBufferPointer { .init(rebasing: storage[unused]) }

        /// The result stays valid until the next `read` or `align`.
        func take(_ count: Int) -> UnsafeMutableRawBufferPointer {
            defer { unused = unused.dropFirst(count) }
            return .init(rebasing: bytes.prefix(count))
        }

        /// Moves the unused bytes to the front, where they are aligned for any number.
        func align() {
            storage.copyMemory(from: UnsafeRawBufferPointer(bytes))
            unused = 0..<unused.count
        }

        func read() throws {
            let room = 1 << 16
            if storage.count < unused.count + room {
                let larger = UnsafeMutableRawBufferPointer.allocate(
                    byteCount: 2 * (unused.count + room), alignment: 16)
                larger.copyMemory(from: UnsafeRawBufferPointer(bytes))
                storage.deallocate()
                storage = larger
                unused = 0..<unused.count
            } else if storage.count < unused.upperBound + room {
                align()
            }
            let free = UnsafeMutableRawBufferPointer(rebasing: storage[unused.upperBound...])
            let count = try systemCall { Glibc.read(pipe.raw, free.baseAddress, free.count) }
            unused = unused.lowerBound..<unused.upperBound + count
            isOpen = count > 0
        }
    }

    private(set) var log = FFmpegLog()

    private let request: FFmpegRequest
    private let ffmpeg: any FFmpegAccess
    private let samples: Inflow
    private let messages: Inflow
    private let times: Inflow

    init(_ request: FFmpegRequest, ffmpeg: any FFmpegAccess) throws {
        guard let pipes = try ffmpeg.startProgram(request) else {
            throw DecodeError.needsFFmpeg(request.format)
        }
        self.request = request
        self.ffmpeg = ffmpeg
        samples = Inflow(pipes.samples)
        messages = Inflow(pipes.log)
        times = Inflow(pipes.times)
    }

    /// The next bytes of standard output, fewer only at its end. They stay valid until the next call.
    func takeOutput(_ count: Int) throws -> UnsafeMutableRawBufferPointer {
        while samples.isOpen, samples.bytes.count < count { try wait(for: samples) }
        if Int(bitPattern: samples.bytes.baseAddress) % 4 != 0 { samples.align() }
        return samples.take(count)
    }

    /// Reads the log up to the end of its list of the file's contents, which precedes any output.
    func readListing() throws {
        while messages.isOpen, !log.isDecoding { try wait(for: messages) }
    }

    /// The timestamp and the length of the next block, both in frames. Nil after the last block.
    func takeTiming() throws -> (time: Int?, frames: Int)? {
        guard let time = try takePrintedTime(), let length = try takePrintedTime(),
            let frames = Int(length)
        else { return nil }
        return (Int(time), frames)
    }

    /// Waits for the program to end, and says whether it succeeded.
    func finish(gaveSamples: Bool) throws -> Bool {
        for inflow in [samples, times, messages] {
            while inflow.isOpen {
                for unwanted in [samples, times] { _ = unwanted.take(.max) }
                try wait(for: inflow)
            }
        }
        return try ffmpeg.finishProgram(request, gaveSamples: gaveSamples)
    }

    /// The "2048" of the next line like "frame:2 pts:2048 pts_time:0.046".
    private func takePrintedTime() throws -> String? {
        while true {
            guard let end = times.bytes.firstIndex(of: UInt8(ascii: "\n")) else {
                guard times.isOpen else { return nil }
                try wait(for: times)
                continue
            }
            let fields = times.take(end + 1).split(separator: UInt8(ascii: " "), maxSplits: 2)
            if fields.count == 3, fields[1].starts(with: "pts:".utf8) {
                return String(decoding: fields[1].dropFirst("pts:".count), as: UTF8.self)
            }
        }
    }

    /// Reads from every pipe that has something, once `wanted` or the log does.
    private func wait(for wanted: Inflow) throws {
        let inflows = [messages, samples, times].filter(\.isOpen)
        // Timestamps come a few bytes at a time, and waking for each would double the program's
        // time. While samples are awaited, they are looked at only after a pause.
        for timeout: Int32 in [100, -1] {
            var events = inflows.map {
                let isIgnored = $0 === times && wanted !== times && timeout > 0
                return pollfd(fd: isIgnored ? -1 : $0.pipe.raw, events: Int16(POLLIN), revents: 0)
            }
            guard try systemCall({ poll(&events, nfds_t(events.count), timeout) }) > 0 else {
                continue
            }
            for (inflow, event) in zip(inflows, events) where event.revents != 0 {
                try inflow.read()
            }
            return log.append(messages.take(.max))
        }
    }
}
