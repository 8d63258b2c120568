import WavecrestSystem

/// Takes `HARNESS CORPUS [libFuzzer's arguments]`, or `HARNESS FILE` to run one input again.
@main enum Fuzzer {
    private static let harness = CommandLine.arguments.dropFirst().first.flatMap(Harness.init)

    static func main() throws {
        guard let harness, let corpus = CommandLine.arguments.dropFirst(2).first else {
            return print(Harness.allCases.map(\.rawValue).joined(separator: "\n"))
        }
        if Files.status(corpus)?.isDirectory == true {
            for (index, seed) in harness.seeds.enumerated() {
                try Files.write(seed, to: "\(corpus)/seed-\(index)")
            }
        }
        var count = CommandLine.argc - 1
        var arguments = CommandLine.unsafeArgv + 1
        _ = runLibFuzzer(&count, &arguments) { bytes, count in
            do {
                try Fuzzer.harness?.run(Array(UnsafeBufferPointer(start: bytes, count: count)))
                return 0
            } catch {
                fatalError("\(error)")
            }
        }
    }
}

@_silgen_name("LLVMFuzzerRunDriver")
private func runLibFuzzer(
    _ count: UnsafeMutablePointer<Int32>,
    _ arguments: UnsafeMutablePointer<UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>>,
    _ test: @convention(c) (UnsafePointer<UInt8>?, Int) -> Int32
) -> Int32
