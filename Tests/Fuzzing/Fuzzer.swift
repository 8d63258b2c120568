import Dispatch
import WavecrestSystem

/// Takes `HARNESS CORPUS [libFuzzer's arguments]`, or `HARNESS FILE` to run one input again.
@main enum Fuzzer {
    private static let harness = CommandLine.arguments.dropFirst().first.flatMap(Harness.init)

    static func main() {
        guard let harness, let corpus = CommandLine.arguments.dropFirst(2).first else {
            return print(Harness.allCases.map(\.rawValue).joined(separator: "\n"))
        }
        if Files.status(corpus)?.isDirectory == true {
            wait {
                for (index, seed) in try await harness.seeds().enumerated() {
                    try Files.write(seed, to: "\(corpus)/seed-\(index)")
                }
            }
        }
        var count = CommandLine.argc - 1
        var arguments = CommandLine.unsafeArgv + 1
        _ = runLibFuzzer(&count, &arguments) { bytes, count in
            let input = Array(UnsafeBufferPointer(start: bytes, count: count))
            Fuzzer.wait { try await Fuzzer.harness?.run(input) }
            return 0
        }
    }

    /// libFuzzer learns of a fault only by a crash.
    private static func wait(for work: @escaping @Sendable () async throws -> Void) {
        let done = DispatchSemaphore(value: 0)
        Task.immediate {
            try! await work()
            done.signal()
        }
        done.wait()
    }
}

@_silgen_name("LLVMFuzzerRunDriver")
private func runLibFuzzer(
    _ count: UnsafeMutablePointer<Int32>,
    _ arguments: UnsafeMutablePointer<UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>>,
    _ test: @convention(c) (UnsafePointer<UInt8>?, Int) -> Int32
) -> Int32
