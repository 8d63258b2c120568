import Glibc
internal import WavecrestCCurl
import WavecrestSystem

/// The callbacks of one transfer, and what they have seen.
final class TransferCallbacks {
    private(set) var reply = ReplyHead()
    /// Why a callback stopped the transfer. libcurl knows only that it did.
    private(set) var error: (any Error)?

    private let transfer: Transfer
    private let handle: UnsafeMutableRawPointer
    private let receive: CurlClient.Receiver
    private var addresses = (admitted: 0, refused: 0)
    private var sent = 0
    private var lastAdvance = (time: ContinuousClock.now, bytes: 0)

    /// Whether `admit` refused all of the host's addresses. libcurl reports that as an ordinary
    /// failure to connect.
    var refusedEveryAddress: Bool { addresses.refused > 0 && addresses.admitted == 0 }

    init(
        _ transfer: Transfer, handle: UnsafeMutableRawPointer,
        receive: @escaping CurlClient.Receiver
    ) {
        self.transfer = transfer
        self.handle = handle
        self.receive = receive
        wavecrest_curl_set_callbacks(
            handle, Unmanaged.passUnretained(self).toOpaque(),
            { data, _, count, context in
                callbacks(context).header(UnsafeRawBufferPointer(start: data, count: count))
            },
            { data, _, count, context in
                callbacks(context).write(UnsafeRawBufferPointer(start: data, count: count))
            },
            { data, _, count, context in
                callbacks(context).read(UnsafeMutableRawBufferPointer(start: data, count: count))
            },
            { context, _, received, _, sent in callbacks(context).progress(received + sent) },
            { context, _, address in address.map { callbacks(context).openSocket(to: $0) } ?? -1 })
    }

    private func attempt<Value>(_ body: () throws -> Value) -> Value? {
        do {
            try transfer.cancellation.check()
            return try body()
        } catch {
            self.error = self.error ?? error
            return nil
        }
    }

    private func header(_ line: UnsafeRawBufferPointer) -> Int {
        if line.starts(with: "HTTP/".utf8) || line.starts(with: "ICY ".utf8) {
            reply = ReplyHead(status: wavecrest_curl_status(handle))
        } else if let colon = line.firstIndex(of: UInt8(ascii: ":")), reply.headers.count < 200 {
            var value = line[(colon + 1)...].drop { $0 <= 0x20 }
            while let last = value.last, last <= 0x20 { value = value.dropLast() }
            let name = String(decoding: line[..<colon], as: UTF8.self).lowercased()
            reply.headers[name] = String(decoding: value.prefix(4096), as: UTF8.self)
        }
        return line.count
    }

    private func write(_ block: UnsafeRawBufferPointer) -> Int {
        let start = ContinuousClock.now
        // Time spent in the receiver, such as writing to disk, does not count towards the stall
        // timeout.
        defer { lastAdvance.time += .now - start }
        return attempt { try receive(reply, block) } == nil ? -1 : block.count
    }

    private func read(_ buffer: UnsafeMutableRawBufferPointer) -> Int {
        guard let body = transfer.body else { return 0 }
        let target = UnsafeMutableRawBufferPointer(rebasing: buffer.prefix(body.count - sent))
        defer { sent += target.count }
        let result: Void? = attempt {
            switch body {
            case .bytes(let bytes):
                bytes[sent..<sent + target.count].withUnsafeBytes { target.copyMemory(from: $0) }
            case .file(let file, let range):
                let count = try file.read(into: target, at: range.lowerBound + sent)
                guard count == target.count else { throw Errno(EIO) }
            }
        }
        return result == nil ? Int(CURL_READFUNC_ABORT) : target.count
    }

    /// Called at least once a second.
    private func progress(_ bytes: Int) -> Int32 {
        let result: Void? = attempt {
            if bytes - lastAdvance.bytes >= 1024 { lastAdvance = (.now, bytes) }
            if .now - lastAdvance.time > transfer.timeouts.stall { throw TransferFailure.timedOut }
        }
        return result == nil ? 1 : 0
    }

    private func openSocket(to target: UnsafeMutablePointer<curl_sockaddr>) -> Int32 {
        guard let field = target.pointer(to: \.addr), let address = IPAddress(field),
            transfer.admit(address)
        else {
            addresses.refused += 1
            return -1
        }
        addresses.admitted += 1
        let type = target.pointee.socktype | Int32(SOCK_CLOEXEC.rawValue)
        let descriptor = socket(target.pointee.family, type, target.pointee.protocol)
        if descriptor == -1, Errno(errno).isOutOfDescriptors { error = Errno(errno) }
        return descriptor
    }
}

private func callbacks(_ context: UnsafeMutableRawPointer!) -> TransferCallbacks {
    Unmanaged.fromOpaque(context).takeUnretainedValue()
}
