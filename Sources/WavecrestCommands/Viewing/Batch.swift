import WavecrestViews

/// Does the same work on many files, a few at a time, and goes on past those that cannot be read.
struct Batch: Sendable {
    let operands: [Operand]
    let reader: OperandReader

    /// Runs `work` on each operand's index and audio. The results are in the order of the operands.
    func map<Value: Sendable>(_ work: @escaping @Sendable (Int, FileAudio) async throws -> Value)
        async -> [Result<Value, Failure>]
    {
        await reader.each(of: operands.indices) { index in
            try await reader.read(operands[index]) { try await work(index, $0) }
        }
    }
}

extension OperandReader {
    /// Runs `work` on each index, a few at a time. The results are in the order of the indices.
    func each<Value: Sendable>(
        of indices: Range<Int>, _ work: @escaping @Sendable (Int) async throws -> Value
    ) async -> [Result<Value, Failure>] {
        await withTaskGroup(of: (index: Int, result: Result<Value, Failure>).self) { group in
            var done: [(index: Int, result: Result<Value, Failure>)] = []
            for index in indices {
                // One more file is open than there are workers, so that no worker waits for one.
                if index > workerCount, let next = await group.next() { done.append(next) }
                group.addTask {
                    do {
                        return (index, .success(try await work(index)))
                    } catch {
                        return (index, .failure(Failure(error)))
                    }
                }
            }
            for await next in group { done.append(next) }
            return done.sorted { $0.index < $1.index }.map(\.result)
        }
    }
}

extension ExitStatus {
    /// The highest exit status of the files that `names` lists. Each outcome is an error, or else
    /// the reason why the file failed, which is nil if it passed.
    ///
    /// The reasons are printed on standard error, so that a CI log has them even if the report
    /// goes to a file.
    init(of outcomes: [Result<String?, Failure>], names: [String], printingReasons: Bool = true) {
        self = .success
        for (name, outcome) in zip(names, outcomes) {
            let failure: Failure? =
                switch outcome {
                case .success(let reason): reason.map { Failure(status: .failure, message: $0) }
                case .failure(let failure): failure
                }
            guard let failure else { continue }
            if printingReasons {
                Terminal.complain("\(Terminal.harmless(name)): \(failure.message)")
            }
            if failure.status.rawValue > rawValue { self = failure.status }
        }
    }
}
