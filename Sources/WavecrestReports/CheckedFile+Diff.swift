import WavecrestSchemas
import WavecrestText
import WavecrestViews

extension CheckedFile {
    /// `file` is the name of NEW.
    package init(file: String, result: AudioReply<Diff>) {
        let diff = result.body
        self.init(
            file: file, reply: result.json,
            findings: [Self.finding(diff.isSame ? nil : diff.summary)],
            notes: (diff.isSame ? [diff.summary + "."] : []) + diff.details,
            omissions: diff.omissions)
    }

    /// A file that is in only one of two folders.
    package init(unpaired file: String, isNew: Bool) {
        let summary = isNew ? "Only NEW has this file" : "This file is missing from NEW"
        self.init(
            file: file, reply: .object([("same", .bool(false)), ("summary", .string(summary))]),
            findings: [Self.finding(summary)])
    }

    private static func finding(_ difference: String?) -> Finding {
        Finding(name: "same", title: "Audio differs", failure: difference.map { $0 + "." })
    }
}
