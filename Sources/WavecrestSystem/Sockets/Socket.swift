import Glibc
import WavecrestCSystem

/// A non-blocking TCP socket. A call that would wait gives `nil`.
package struct Socket: Sendable {
    package let descriptor: FileDescriptor

    private init(owning raw: Int32) { descriptor = FileDescriptor(owning: raw) }

    private init(for address: SocketAddress) throws(Errno) {
        let kind = Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue)
        self.init(owning: try systemCall { socket(address.isIPv4 ? AF_INET : AF_INET6, kind, 0) })
        // Accepted sockets inherit this from their listener.
        try set(TCP_NODELAY, level: Int32(IPPROTO_TCP), to: Int32(1))
    }

    /// Listens at `address`. The IPv6 wildcard takes IPv4 too.
    package static func listening(at address: SocketAddress) throws(Errno) -> Socket {
        let socket = try Socket(for: address)
        let raw = socket.descriptor.raw
        try socket.set(SO_REUSEADDR, to: Int32(1))
        if !address.isIPv4 { try socket.set(IPV6_V6ONLY, level: Int32(IPPROTO_IPV6), to: Int32(0)) }
        try systemCall { address.withSockaddr { bind(raw, $0, $1) } }
        try systemCall { listen(raw, .max) }
        try systemCall { fcntl(raw, F_SETFL, O_NONBLOCK) }
        return socket
    }

    /// Blocks until the connection is made.
    package static func connected(to address: SocketAddress) throws(Errno) -> Socket {
        let socket = try Socket(for: address)
        try systemCall { address.withSockaddr { connect(socket.descriptor.raw, $0, $1) } }
        try systemCall { fcntl(socket.descriptor.raw, F_SETFL, O_NONBLOCK) }
        return socket
    }

    package func localAddress() throws(Errno) -> SocketAddress {
        var storage = sockaddr_storage()
        var size = socklen_t(MemoryLayout<sockaddr_storage>.size)
        try systemCall {
            withUnsafeMutablePointer(to: &storage) {
                $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
                    getsockname(descriptor.raw, $0, &size)
                }
            }
        }
        return withUnsafePointer(to: storage) { SocketAddress(UnsafeRawPointer($0)) }
    }

    /// Whether a client is waiting to be accepted. Unlike `accept`, this works when the process has
    /// no free descriptor.
    package var hasWaitingClient: Bool {
        var entry = pollfd(fd: descriptor.raw, events: Int16(POLLIN), revents: 0)
        return poll(&entry, 1, 0) == 1
    }

    package func accept() throws(Errno) -> (socket: Socket, peer: SocketAddress)? {
        var storage = sockaddr_storage()
        guard let raw = try unlessBlocked({ wavecrest_accept(descriptor.raw, &storage) }) else {
            return nil
        }
        let peer = withUnsafePointer(to: storage) { SocketAddress(UnsafeRawPointer($0)) }
        return (Socket(owning: raw), peer)
    }

    /// The number of bytes received, which is 0 at the end of the stream.
    package func receive(into buffer: UnsafeMutableRawBufferPointer) throws(Errno) -> Int? {
        try unlessBlocked { recv(descriptor.raw, buffer.baseAddress, buffer.count, 0) }
    }

    /// Sends `first` and then `second` with one system call, and returns how many bytes the socket
    /// took.
    package func send(
        _ first: ArraySlice<UInt8>, _ second: ArraySlice<UInt8> = []
    ) throws(Errno) -> Int? {
        try unlessBlocked {
            first.withUnsafeBytes { first in
                second.withUnsafeBytes { second in
                    wavecrest_send_pair(
                        descriptor.raw, first.baseAddress, first.count, second.baseAddress,
                        second.count)
                }
            }
        }
    }

    /// Sends a part of a file, and returns how many bytes the socket took. That is 0 if the range
    /// starts past the end of the file.
    package func send(_ file: FileDescriptor, range: Range<Int>) throws(Errno) -> Int? {
        try unlessBlocked {
            wavecrest_send_file(descriptor.raw, file.raw, range.lowerBound, range.count)
        }
    }

    /// Tells the peer that nothing more will be sent.
    package func finishSending() { shutdown(descriptor.raw, Int32(SHUT_WR)) }

    /// Makes closing send a TCP reset. Unsent data is dropped, and the peer sees an error instead
    /// of a normal end.
    package func resetOnClose() { try? set(SO_LINGER, to: linger(l_onoff: 1, l_linger: 0)) }

    private func set<Value: BitwiseCopyable>(
        _ option: Int32, level: Int32 = SOL_SOCKET, to value: Value
    ) throws(Errno) {
        try systemCall {
            withUnsafeBytes(of: value) {
                setsockopt(descriptor.raw, level, option, $0.baseAddress, socklen_t($0.count))
            }
        }
    }

    private func unlessBlocked<Value: FixedWidthInteger>(
        _ call: () -> Value
    ) throws(Errno) -> Value? {
        do {
            return try systemCall(call)
        } catch {
            if error == .wouldBlock { return nil }
            throw error
        }
    }
}
