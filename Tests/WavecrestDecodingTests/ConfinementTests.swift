import Glibc
import Testing
import WavecrestSystem
import WavecrestTestSupport

@testable import WavecrestDecoding

private func has(_ measure: String) -> Bool {
    !Confinement.unavailableMeasures.contains { $0.hasPrefix(measure) }
}

struct ConfinementTests {
    /// What the test worker can do with `path` once it is confined as `role`.
    private func abilities(as role: String) async throws -> Set<Substring> {
        let directory = try TemporaryDirectory()
        let path = try directory.write([1], named: "secret")
        let result = try await runProgram([workerProgram, "probe", role, path])
        withExtendedLifetime(directory) {}
        try #require(result.status & 64 != 0, "The probe did not reach its end")
        let names: [Substring] = ["socket", "read", "write", "spawn", "hoard"]
        return Set(names.indices.filter { result.status >> $0 & 1 == 1 }.map { names[$0] })
    }

    @Test func theProbeCanDoEverythingWhenFree() async throws {
        #expect(try await abilities(as: "free") == ["socket", "read", "write", "spawn", "hoard"])
    }

    @Test(.enabled(if: has("seccomp")))
    func aWorkerCanOpenNothing() async throws {
        #expect(try await abilities(as: "worker") == [])
    }

    @Test(.enabled(if: has("seccomp")))
    func aLaunchedProgramHasNoSocketsAndWritesNoFiles() async throws {
        #expect(try await abilities(as: "program") == (has("Landlock") ? [] : ["read"]))
    }

    @Test func thePoolsWorkersAreConfined() async throws {
        let pool = WorkerPool(executable: workerProgram, workers: 1, queue: 1)
        _ = try await summarize(wavFile(sine()), in: pool)
        let worker = try #require(pool.processes.first)
        #expect(processFile(worker, "status").contains("Seccomp:\t2") || !has("seccomp"))
        #expect(processFile(worker, "limits").contains("\(Confinement.memoryLimit)"))
        #expect(processFile(worker, "environ") == "")
        try await waitUntil { try Files.list("/proc/\(worker)/fd").count == 4 }
        let ours = getpriority(__priority_which_t(PRIO_PROCESS.rawValue), 0)
        let theirs = getpriority(__priority_which_t(PRIO_PROCESS.rawValue), id_t(worker))
        #expect(theirs > ours || ours == 19)
        await pool.shutdown()
    }

    @Test(.enabled(if: has("Landlock")))
    func ffmpegReadsItsOneInputAndNoOther() async throws {
        let directory = try TemporaryDirectory()
        let input = try directory.write(shortWAV, named: "input.wav")
        let other = try directory.write(shortWAV, named: "other.wav")
        let ffmpeg = try #require(ChildProcess.path(of: "ffmpeg"))
        func decode(_ path: String) async throws -> ProgramResult {
            try await runProgram([
                "sh", "-c", "exec \"$@\" 4<\"$0\"", input, workerProgram, Worker.launcherArgument,
                ffmpeg, "-nostdin", "-v", "quiet", "-i", path, "-f", "null", "-",
            ])
        }
        #expect(try await decode("/dev/fd/4").status == 0)
        #expect(try await decode(other).status != 0)
        withExtendedLifetime(directory) {}
    }

    @Test func noChildOutlivesAKilledServer() async throws {
        let (reading, writing) = try FileDescriptor.pipe()
        // Hours of silence, so that ffmpeg is still at work when the server is killed.
        let wav = wavFile([Float](repeating: 0, count: 8000))
        let file = try await encode(wav, as: "-af apad=whole_dur=1800 -frame_size 60000 a.oga")
        let server = try ChildProcess(
            workerProgram, arguments: [workerProgram, "serve"],
            descriptors: [.inMemory(file), writing])
        _ = try await background.run { try reading.read(upTo: 1) }

        let children = try Files.list("/proc").compactMap { Int32($0) }
            .filter { processFile($0, "status").contains("PPid:\t\(server.id)\n") }
        #expect(children.count == 2)
        server.stop()
        try await waitUntil {
            children.map { processFile($0, "status") }.allSatisfy {
                $0 == "" || $0.contains("zombie")
            }
        }
    }
}
