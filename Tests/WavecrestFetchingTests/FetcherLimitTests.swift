import Foundation
import Synchronization
import Testing
import WavecrestCurl
import WavecrestHTTP
import WavecrestSystem
import WavecrestTestRemotes
import WavecrestTestSupport

@testable import WavecrestFetching

@Suite struct FetcherLimitTests {
    static let kilobytes = [UInt8](repeating: 0, count: 4096)

    @Test func aBodyShorterThanItsLengthIsAnError() async throws {
        let origin = try Origin(always: .cutShort("half", of: 8))
        let error = try await Fetcher.local().failure(origin.url)
        #expect(error.kind == .failed)
        #expect(error.message.contains("ended its reply early"))
        #expect(origin.requests.count == 1)
    }

    @Test func chunksWithoutTheirLastAreAnError() async throws {
        let origin = try Origin(always: .endless([0xFF], every: .seconds(600)))
        let error = await #expect(throws: FetchError.self) {
            try await Fetcher.local().fetch(origin.url) { _ in
                Task { await origin.server.shutdown(grace: .zero) }
            }
        }
        #expect(error?.message.contains("ended its reply early") == true)
    }

    @Test(arguments: [
        Response(body: .bytes(kilobytes + [0])), .endless(kilobytes, every: .zero),
        Response(
            headers: ["Content-Encoding": "gzip"], body: .bytes(Gzip.compress(kilobytes + [0]))),
    ])
    func theSinkNeverGetsMoreThanTheLimit(response: Response) async throws {
        let origin = try Origin(always: response)
        let received = Mutex(0)
        let error = await #expect(throws: FetchError.self) {
            try await Fetcher.local(maxBytes: 4096).fetch(origin.url) { block in
                received.withLock { $0 += block.count }
            }
        }
        #expect(error?.kind == .tooLarge)
        #expect(received.withLock { $0 } <= 4096)
        #expect(origin.requests.count == 1)
    }

    @Test func aFileOfJustTheLimitIsTaken() async throws {
        let origin = try Origin(always: Response("audio"))
        #expect(try await Fetcher.local(maxBytes: 5).text(origin.url) == "audio")
        #expect(origin.requests.count == 1)
    }

    @Test(arguments: [
        (Response.endless([1], every: .seconds(600)), true),
        (.endless([1], every: .milliseconds(20)), true),
        (.endless(kilobytes, every: .milliseconds(20)), false),
    ])
    func silenceATrickleAndEndlessnessTimeOut(response: Response, stalls: Bool) async throws {
        let origin = try Origin(always: response)
        defer { withExtendedLifetime(origin) {} }
        var timeouts = Timeouts.patient
        if stalls {
            timeouts.stall = .milliseconds(300)
        } else {
            timeouts.total = .milliseconds(300)
        }
        let start = ContinuousClock.now
        #expect(try await Fetcher.local(timeouts: timeouts).failure(origin.url).kind == .timeout)
        // Otherwise it was one of the other limits.
        #expect(.now - start < Timeouts.patient.total)
    }

    @Test func aSilentTransferCanBeCancelled() async throws {
        let origin = try Origin { _, number in
            number == 0 ? .endless([1], every: .seconds(600)) : Response("audio")
        }
        let fetcher = Fetcher.local()
        let held = Task { try await fetcher.text(origin.url) }
        try await waitUntil { origin.requests.count == 1 }
        held.cancel()
        await #expect(throws: CancellationError.self) { try await held.value }
        #expect(try await fetcher.text(origin.url) == "audio")
        #expect(origin.requests.count == 2)
    }

    @Test func passesOnWhatTheSinkThrows() async throws {
        let origin = try Origin(always: Response("audio"))
        await #expect(throws: MalformedBytes()) {
            try await Fetcher.local().fetch(origin.url) { _ in throw MalformedBytes() }
        }
        #expect(origin.requests.count == 1)
    }

    @Test func aDeadHostHasNoStatus() async throws {
        let port = try DeadPort()
        let error = try await Fetcher.local().failure(port.url)
        #expect(error.kind == .failed)
        #expect(error.originStatus == nil)
        #expect(error.message.contains("\(port.url)/a.mp3 could not be reached"))
    }

    @Test func httpsNeedsATrustedCertificateForTheHost() async throws {
        let directory = try TemporaryDirectory()
        try directory.write(Array("audio".utf8), named: "a.mp3")
        let key = "\(directory.path)/key"
        let certificate = "\(directory.path)/certificate"
        let made = try await runProgram(
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
                .components(separatedBy: " ")
                + ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate])
        try #require(made.status == 0, "\(made.errors)")

        let log = try directory.write([], named: "log")
        let server = Process()
        server.executableURL = URL(filePath: "/usr/bin/env")
        server.arguments = [
            "openssl", "s_server", "-WWW", "-accept", "127.0.0.1:0", "-key", key, "-cert",
            certificate,
        ]
        server.currentDirectoryURL = URL(filePath: directory.path)
        server.standardOutput = try FileHandle(forWritingTo: URL(filePath: log))
        server.standardError = FileHandle.nullDevice
        try server.run()
        defer { kill(server.processIdentifier, SIGKILL) }
        func port() throws -> Substring? {
            try String(decoding: Files.read(log), as: UTF8.self).firstMatch(
                of: /ACCEPT .*:(\d+)\n/)?.1
        }
        try await waitUntil { try port() != nil }
        let number = try #require(try port())

        let trusting = Fetcher.local(certificates: certificate)
        let origin = try Origin(always: .redirect("https://127.0.0.1:\(number)/a.mp3"))
        #expect(try await trusting.text(origin.url) == "audio")
        let errors = [
            try await Fetcher.local().failure(origin.url),
            try await trusting.failure("https://localhost:\(number)"),
        ]
        #expect(errors.allSatisfy { $0.message.contains("certificate that is not trusted") })
        #expect(origin.requests.count == 2)
    }
}
