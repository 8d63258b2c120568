import WavecrestText

/// One file of a report, in words: what was found, or why it could not be read.
package struct CheckedFile: Sendable {
    enum Outcome: String, CaseIterable { case passed, failed, unreadable }

    /// One thing that was asked of the file.
    struct Finding {
        /// For programs, such as "maxTruePeak", and for people, such as "True peak".
        let name: String
        let title: String
        var comparison: (limit: String, actual: String)?
        /// Why it failed, or nil if it passed.
        let failure: String?
        var remedy: String?

        var passed: Bool { failure == nil }
        var explanation: String { [failure, remedy].compactMap(\.self).joined(separator: " ") }
    }

    package struct Picture: Sendable {
        /// Such as "Waveform".
        package let title: String
        package let png: [UInt8]
        /// Where it was written, relative to a Markdown report.
        package var path: String?

        package init(_ title: String, png: [UInt8]) {
            self.title = title
            self.png = png
        }
    }

    /// The file's name, as the user gave it.
    package let file: String
    /// The view's reply, or what stands in for it.
    package let reply: JSON
    package var pictures: [Picture] = []
    var findings: [Finding] = []
    /// Sentences that are no failure, such as which tracks were checked.
    var notes: [String] = []
    /// Those of the notes that say what was left unchecked. A report gives them even for a pass.
    var omissions: [String] = []
    /// What the file's preset cannot certify.
    var caveat: String?
    var error: String?

    package var passed: Bool { outcome == .passed }
    /// Why it failed, in one line. Nil if it did not.
    package var failure: String? { failures.first?.failure }
    var failures: [Finding] { findings.filter { !$0.passed } }
    var outcome: Outcome { error != nil ? .unreadable : failures.isEmpty ? .passed : .failed }
    var json: JSON { reply.prepending([("file", .string(file))]) }

    /// A line for each failure, and then the notes. A remedy that several failures share follows
    /// the last of them.
    var sentences: [String] {
        let failures = failures
        let reasons = failures.enumerated().map { index, finding in
            let isRepeated = failures[(index + 1)...].contains { $0.remedy == finding.remedy }
            return isRepeated ? finding.failure ?? "" : finding.explanation
        }
        return (error.map { [$0] } ?? reasons) + notes
    }
}

extension CheckedFile {
    package init(file: String, unreadable message: String, in command: Results.Command = .check) {
        let verdict = command == .check ? "passed" : "same"
        self.init(
            file: file, reply: .object([(verdict, .bool(false)), ("error", .string(message))]),
            error: message)
    }
}
