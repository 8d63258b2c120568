/// Runs libFuzzer, with its own flags, on the harness that the first argument names.
@main enum Fuzzer {
    private static let harness = CommandLine.arguments.dropFirst().first.flatMap(Harness.init)

    static func main() {
        guard harness != nil else {
            return print(Harness.allCases.map(\.rawValue).joined(separator: "\n"))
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
