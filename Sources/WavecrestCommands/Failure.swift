import WavecrestDecoding
import WavecrestFetching
import WavecrestOptions
import WavecrestText
import WavecrestViews

/// An error as a command reports it: a message for standard error, and an exit status.
struct Failure: Error {
    let status: ExitStatus
    let message: String

    static func usage(_ message: String) -> Failure { Failure(status: .usage, message: message) }
    static func unreadable(_ message: String) -> Failure {
        Failure(status: .unreadable, message: message)
    }
}

extension Failure {
    /// Words an error of any module for the command line, where options are spelt as flags.
    init(_ error: any Error) {
        switch error {
        case let failure as Failure: self = failure
        case let error as OptionError: self = .usage(error.message.text(naming: Spelling.flag))
        case let error as DecodeError where error.kind == .noSuchTrack: self = .usage(error.message)
        case let error as DecodeError: self = .unreadable(error.message)
        case let error as ViewError: self = .unreadable(error.message)
        case let error as JSONError: self = .unreadable(error.message)
        case let error as FetchError: self = .unreadable(error.message)
        default: self = .unreadable("\(error)")
        }
    }
}
