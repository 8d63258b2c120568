import Glibc
import Testing
import WavecrestSystem
import WavecrestTestSupport

@testable import WavecrestStore

@Suite struct FaultTests {
    enum Damage: CaseIterable {
        case flipped, cut, emptied, grown, zeroed, removed

        func apply(to path: String) throws {
            var bytes = try Files.read(path)
            switch self {
            case .flipped: bytes[bytes.count / 4] ^= 1
            case .cut: bytes.removeLast()
            case .emptied: bytes = []
            case .grown: bytes.append(0)
            case .zeroed: bytes = bytes.map { _ in 0 }
            case .removed: return try Files.remove(path)
            }
            try Files.write(bytes, to: path)
        }
    }

    @Test(arguments: Damage.allCases, [false, true])
    func damageIsAMissThatAnUploadMends(damage: Damage, whileStopped: Bool) throws {
        let bench = try Bench()
        try bench.add(a, b, c)
        try bench.store.putDerived([1, 2, 3], for: c.id, key: "key")
        try bench.store.putLink(URLLink(id: c.id, freshUntil: 1), for: "url")
        #expect(try bench.source(b) == b.bytes)
        let paths = try [(.summary, a), (.source, b), (.derived, c), (.link, c)].map(bench.path)
        let harm = { for path in paths { try damage.apply(to: path) } }
        try whileStopped ? bench.restart(meanwhile: harm) : harm()

        #expect(try bench.store.summary(a.id) == nil)
        #expect(try bench.source(b) == nil)
        #expect(try bench.store.derived(c.id, key: "key") == nil)
        #expect(try bench.store.link("url") == nil)
        #expect(try bench.source(a) == a.bytes)
        #expect(try bench.store.summary(b.id) == b.summary)
        #expect(try bench.files().count == 4)
        #expect(bench.store.usage.bytes == 4 * block)

        try bench.add(a, b)
        #expect(try bench.store.summary(a.id) == a.summary)
        #expect(try bench.source(b) == b.bytes)
    }

    @Test func everyFlippedBitAndEveryCutIsNoticed() {
        let envelope = SealedFile(a.summary)
        let sealed = envelope.payload + envelope.trailer(label: [])
        #expect(SealedFile(opening: sealed, label: []) != nil)
        for bit in 0..<sealed.count * 8 {
            var flipped = sealed
            flipped[bit / 8] ^= 1 << (bit % 8)
            #expect(SealedFile(opening: flipped, label: []) == nil)
        }
        for count in sealed.indices {
            #expect(SealedFile(opening: Array(sealed.prefix(count)), label: []) == nil)
        }
    }

    @Test func anotherAudiosFilesAreAMiss() throws {
        let bench = try Bench()
        try bench.add(a, b)
        for kind in [EntryFile.Kind.summary, .source] {
            try Files.rename(bench.path(kind, of: b), to: bench.path(kind, of: a))
        }
        #expect(try bench.store.summary(a.id) == nil)
        #expect(try bench.source(a) == nil)
        #expect(bench.holds(a) == "-")
    }

    @Test func aSecondStoreIsRefusedByNameAndHarmsNothing() throws {
        let bench = try Bench()
        let upload = try bench.upload(a)
        let error = #expect(throws: StoreError.self) {
            try Store(directory: bench.directory.path, budget: nil)
        }
        #expect(error?.description.contains("\(bench.directory.path) is in use") == true)
        #expect(error?.description.contains("process \(getpid())") == true)
        try bench.store.add(upload, summary: a.summary, keepSource: true, pin: nil)
        #expect(try bench.source(a) == a.bytes)
    }

    @Test func aStartClearsWhatACrashLeftAndSparesTheFilesOfOthers() throws {
        let bench = try Bench()
        try bench.add(a, pin: .source)
        try bench.add(b)
        let orphaned = try [(.summary, a), (.source, a)].map(bench.path)
        let stem = try bench.path(.summary, of: b).dropLast(".1000.summary".count)
        let foreign = [".txt", ".01.pin", ".A.link", "..pin", ".1.pin~"].map { stem + $0 }
        try bench.restart {
            for path in orphaned { try Files.remove(path) }
            for path in foreign { try Files.write([1], to: String(path)) }
            try bench.directory.write([1], named: "v1/tmp/1.partial")
        }
        #expect(try bench.temporaryFiles() == [])
        #expect(bench.holds(a, b) == "-S")
        #expect(try bench.files().count == 2 + foreign.count)
        #expect(bench.store.usage.bytes == 2 * block)
    }

    // Resource limits apply to a whole process, so each of these tests runs in a child process.

    @Test func aFullDiskIsAClearErrorFromWhichItRecovers() async {
        await #expect(processExitsWith: .success) {
            signal(SIGXFSZ, SIG_IGN)
            let bench = try Bench()
            try bench.add(a)
            let upload = try bench.upload(b)
            let outcomes = try withLimit(RLIMIT_FSIZE, of: 8) {
                (
                    failure { try bench.add(c) },
                    failure {
                        try bench.store.add(upload, summary: b.summary, keepSource: true, pin: nil)
                    }, try bench.store.summary(a.id), try bench.source(a)
                )
            }
            #expect(outcomes == (.diskFull, .diskFull, a.summary, a.bytes))
            #expect(bench.holds(b, c) == "--")
            #expect(try bench.temporaryFiles().count == 1)
            try bench.add(c)
            #expect(try bench.source(c) == c.bytes)
        }
    }

    @Test func runningOutOfDescriptorsIsNotTakenForDamage() async {
        await #expect(processExitsWith: .success) {
            let bench = try Bench()
            try bench.add(a)
            let failures = withLimit(RLIMIT_NOFILE, of: 0) {
                [
                    failure { _ = try bench.store.summary(a.id) },
                    failure { _ = try bench.source(a) }, failure { try bench.add(b) },
                ]
            }
            #expect(failures == Array(repeating: .io(Errno(EMFILE)), count: 3))
            #expect(try bench.store.summary(a.id) == a.summary)
            #expect(try bench.source(a) == a.bytes)
        }
    }
}

private func failure(_ body: () throws -> Void) -> StoreError? {
    guard case .failure(let error) = Result(catching: body) else { return nil }
    return error as? StoreError
}

private func withLimit<Value>(
    _ resource: __rlimit_resource, of value: rlim_t, _ body: () throws -> Value
) rethrows -> Value {
    let resource = __rlimit_resource_t(resource.rawValue)
    var usual = rlimit()
    getrlimit(resource, &usual)
    setrlimit(resource, [rlimit(rlim_cur: value, rlim_max: usual.rlim_max)])
    defer { setrlimit(resource, &usual) }
    return try body()
}
