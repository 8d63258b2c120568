import WavecrestDecoding
import WavecrestFetching
import WavecrestOptions
import WavecrestViews

/// An error as a command reports it.
struct Failure: Error {
    let status: ExitStatus
    let message: String

    static func usage(_ message: String) -> Failure { Failure(status: .usage, message: message) }
    static func unreadable(_ message: String) -> Failure {
        Failure(status: .unreadable, message: message)
    }
}

extension Failure {
    init(_ error: any Error) {
        switch error {
        case let failure as Failure: self = failure
        case let error as OptionError:
            let message = error.message.text(naming: Spelling.flag)
            self = .usage(Self.naming(error.option, asFlagIn: message))
        case let error as ViewError: self = .unreadable(error.message)
        case let error as DecodeError: self = .unreadable(error.message)
        case let error as FetchError: self = .unreadable(error.message)
        default: self = .unreadable("\(error)")
        }
    }

    /// A plain word such as `end` is taken for the option only where it opens the message.
    private static func naming(_ option: String, asFlagIn message: String) -> String {
        var isQuoted = false
        return message.split(separator: " ", omittingEmptySubsequences: false).enumerated().map {
            index, word in
            if word.hasPrefix("'") { isQuoted = true }
            defer { if word.dropFirst().contains("'") { isQuoted = false } }
            let name = word.prefix { $0.isLetter || $0.isNumber }
            let isCamelCase =
                name.prefix(3).allSatisfy(\.isLowercase) && name.contains(where: \.isUppercase)
            let isSubject = name == option && index == 0
            guard !isQuoted, isSubject || isCamelCase && !message.contains(" one of ") else {
                return String(word)
            }
            return "--\(Spelling.kebab(String(name)))\(word.dropFirst(name.count))"
        }.joined(separator: " ")
    }
}
