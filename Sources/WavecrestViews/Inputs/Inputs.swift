import WavecrestDecoding

/// The audio of each of a view's inputs.
package protocol Inputs: Sendable {
    /// The audio of the main input, which is the only one of most views.
    var main: any Audio { get }

    /// The audio of one of the inputs that the view declares.
    subscript(input: Input) -> any Audio { get }

    /// Runs one job in one worker on the sources of all the inputs. The job finds each under its
    /// input's name.
    func run<Work: Job>(_ job: Work) async throws -> Work.Output
}

/// The inputs of a view that has only one.
struct SingleInput: Inputs {
    let main: any Audio

    subscript(input: Input) -> any Audio { main }

    func run<Work: Job>(_ job: Work) async throws -> Work.Output { try await main.run(job) }
}

/// Inputs that are files, as in a command.
package struct FileInputs: Inputs {
    private let files: [Input: FileAudio]
    private let mainFile: FileAudio

    /// `files` must have the main input.
    package init(_ files: [Input: FileAudio]) {
        guard let mainFile = files.first(where: \.key.isMain)?.value else {
            preconditionFailure("Every view has a main input")
        }
        self.files = files
        self.mainFile = mainFile
    }

    package var main: any Audio { mainFile }

    package subscript(input: Input) -> any Audio {
        guard let file = files[input] else {
            preconditionFailure("The view does not declare the input \(input.name)")
        }
        return file
    }

    package func run<Work: Job>(_ job: Work) async throws -> Work.Output {
        let sources = JobInputs(uniqueKeysWithValues: files.map { ($0.jobName, $1.source) })
        return try await mainFile.workers.run(job, on: sources, progress: mainFile.progress)
    }
}
