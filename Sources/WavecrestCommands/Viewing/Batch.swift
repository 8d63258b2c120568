import WavecrestViews

/// Does the same work on many files, a few at a time, and goes on past those that cannot be read.
struct Batch: Sendable {
    let operands: [Operand]
    let reader: OperandReader

    /// Runs `work` on each operand's index and audio. The results are in the order of the operands.
    func map<Value: Sendable>(_ work: @escaping @Sendable (Int, FileAudio) async throws -> Value)
        async -> [Result<Value, Failure>]
    {
        await withTaskGroup(of: (index: Int, result: Result<Value, Failure>).self) { group in
            var done: [(index: Int, result: Result<Value, Failure>)] = []
            for (index, operand) in operands.enumerated() {
                // One more file is open than there are workers, so that no worker waits for one.
                if index > reader.workerCount, let next = await group.next() { done.append(next) }
                group.addTask {
                    do {
                        let value = try await reader.read(operand) { try await work(index, $0) }
                        return (index, .success(value))
                    } catch {
                        return (index, .failure(Failure(error)))
                    }
                }
            }
            for await next in group { done.append(next) }
            return done.sorted { $0.index < $1.index }.map(\.result)
        }
    }

    /// The highest exit status of the files. Each outcome is an error, or else the reason why the
    /// file failed a check, which is nil if it passed.
    ///
    /// The reasons are printed on standard error, so that a CI log has them even if the report
    /// goes to a file.
    func status(of outcomes: [Result<String?, Failure>], printingReasons: Bool = true) -> ExitStatus
    {
        var highest = ExitStatus.success
        for (operand, outcome) in zip(operands, outcomes) {
            let failure: Failure? =
                switch outcome {
                case .success(let reason): reason.map { Failure(status: .failure, message: $0) }
                case .failure(let failure): failure
                }
            guard let failure else { continue }
            if printingReasons {
                Terminal.complain("\(Terminal.harmless(operand.name)): \(failure.message)")
            }
            if failure.status.rawValue > highest.rawValue { highest = failure.status }
        }
        return highest
    }
}
