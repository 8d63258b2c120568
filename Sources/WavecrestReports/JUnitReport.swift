import WavecrestText

/// JUnit XML, which most CI services show: a suite for each file, and a case for each limit.
enum JUnitReport {
    static func lines(of results: Results) -> [String] {
        [
            #"<?xml version="1.0" encoding="UTF-8"?>"#,
            #"<testsuites name="wavecrest \#(results.command)" \#(counts(of: results.files))>"#,
        ] + results.files.flatMap(suite) + ["</testsuites>"]
    }

    private static func suite(_ file: CheckedFile) -> [String] {
        func testCase(_ name: String, fault: (tag: String, message: String)?) -> String {
            let opening = #"    <testcase classname="\#(escaped(file.file))" name="\#(name)""#
            guard let (tag, message) = fault else { return opening + "/>" }
            let text = escaped(message)
            return opening + #"><\#(tag) message="\#(text)">\#(text)</\#(tag)></testcase>"#
        }
        let cases =
            file.error.map { [testCase("readable", fault: ("error", $0))] }
            ?? file.findings.map {
                testCase($0.name, fault: $0.passed ? nil : ("failure", $0.explanation))
            }
        let notes = (file.notes + [file.caveat].compactMap(\.self)).joined(separator: " ")
        let note = notes.isEmpty ? [] : ["    <system-out>\(escaped(notes))</system-out>"]
        let opening = #"  <testsuite name="\#(escaped(file.file))" \#(counts(of: [file]))>"#
        return [opening] + cases + note + ["  </testsuite>"]
    }

    private static func counts(of files: [CheckedFile]) -> String {
        let errors = files.count { $0.error != nil }
        let tests = files.flatMap(\.findings).count
        let failures = files.flatMap(\.failures).count
        return #"tests="\#(tests + errors)" failures="\#(failures)" errors="\#(errors)""#
    }

    private static func escaped(_ text: String) -> String {
        text.printable.xmlEscaped
    }
}
