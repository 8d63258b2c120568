import WavecrestSystem

/// Takes the files out of a `multipart/form-data` body (RFC 7578) as the body arrives.
///
///     var form = MultipartForm(contentType: type, names: ["old", "new"])
///     for block in body {
///         for chunk in try form.feed(block) { files[chunk.file] += chunk.bytes }
///     }
///     try form.finish()
package struct MultipartForm: Sendable {
    /// Some consecutive bytes of one file.
    package struct Chunk: Sendable, Equatable {
        /// The file's index among the form's `names`.
        package let file: Int
        package let bytes: [UInt8]

        package init(file: Int, bytes: [UInt8]) {
            self.file = file
            self.bytes = bytes
        }
    }

    private enum State: Equatable {
        case preamble, boundaryLine, headers
        case file(Int)
        case epilogue
    }

    private static let maxHeaderBytes = 16 * 1024

    private let names: [String]
    /// CRLF, two hyphens and the boundary (RFC 2046 §5.1.1). Nil if no valid boundary was named.
    private let delimiter: [UInt8]?
    private var state = State.preamble
    /// Bytes that are held back until more arrive, such as what may be the start of a delimiter.
    /// It begins as CRLF because the first delimiter of a body need not have its own.
    private var pending: [UInt8] = [.cr, .lf]
    private var partHeaders = Headers()
    private var headerBytes = 0
    private var filesSeen: Set<Int> = []
    /// The name of the last part that had no file name, and no type other than text.
    private var lastField: String?

    /// Fails for any other content type than `multipart/form-data`.
    ///
    /// `names` are the parts that the form must have, in any order. If there is only one, the
    /// part may have any name.
    package init?(contentType: String?, names: [String] = ["file"]) {
        guard let contentType,
            contentType.pieces(between: ";").first?.asciiLowercased == "multipart/form-data"
        else { return nil }
        self.names = names
        delimiter = Self.parameter("boundary", of: contentType).flatMap {
            (1...200).contains($0.utf8.count) ? Array("\r\n--\($0)".utf8) : nil
        }
    }

    /// Parses the next block of the body, and returns the bytes in it that belong to files. A block
    /// that lies wholly inside a file is returned without a copy.
    package mutating func feed(_ bytes: [UInt8]) throws(HTTPError) -> [Chunk] {
        guard let delimiter else { throw .noBoundary }
        let input = pending.isEmpty ? bytes : pending + bytes
        var taken = 0
        var chunks: [Chunk] = []
        try input.withUnsafeBufferPointer { buffer throws(HTTPError) in
            while taken < buffer.count {
                let before = state
                let progress = try step(buffer.part(taken...), delimiter: delimiter)
                guard progress.taken > 0 else { break }
                if case .file(let file) = before, progress.ofFile > 0 {
                    let isWhole = progress.ofFile == input.count
                    let content = isWhole ? input : Array(input[taken..<taken + progress.ofFile])
                    chunks.append(Chunk(file: file, bytes: content))
                }
                taken += progress.taken
            }
        }
        pending = Array(input[taken...])
        return chunks
    }

    /// Call this at the end of the body. It checks that the form was whole and held every file.
    package func finish() throws(HTTPError) {
        guard delimiter != nil else { throw .noBoundary }
        if state == .preamble {
            throw .malformed(
                """
                The body lacks the boundary that Content-Type names. Let your HTTP client set that \
                header, or send the file itself as the body.
                """)
        }
        guard state == .epilogue else {
            throw .malformed("The form ends before its closing boundary. Send it again, whole.")
        }
        guard let missing = names.indices.first(where: { !filesSeen.contains($0) }) else { return }
        throw .malformed(
            names.count == 1
                ? "The form holds no file. Attach one, as in curl -F file=@NAME."
                : "The form has no part '\(names[missing])'. \(howToAttach)")
    }

    private var howToAttach: String {
        "Attach the files as in curl \(names.map { "-F \($0)=@NAME" }.joined(separator: " "))."
    }

    /// Parses one element, such as a header line. Returns the number of bytes that it took, which
    /// is 0 if it needs more input, and how many of them, from their start, belong to a file.
    private mutating func step(
        _ input: Bytes, delimiter: [UInt8]
    ) throws(HTTPError) -> (taken: Int, ofFile: Int) {
        switch state {
        case .preamble, .file:
            let isFile = state != .preamble
            let (end, isWhole) = Self.find(delimiter, in: input)
            if isWhole { state = .boundaryLine }
            return (isWhole ? end + delimiter.count : end, isFile ? end : 0)
        case .boundaryLine:
            if input.starts(with: "--".utf8) {
                state = .epilogue
                return (2, 0)
            }
            guard let line = try input.firstLine(limit: 256, else: .badPart) else { return (0, 0) }
            guard line.trimmed.isEmpty else { throw .badPart }
            state = .headers
            partHeaders = [:]
            headerBytes = 0
            return (line.count + 2, 0)
        case .headers:
            let room = Self.maxHeaderBytes - headerBytes
            guard let line = try input.firstLine(limit: room, else: .badPart) else { return (0, 0) }
            if line.isEmpty {
                try beginFile()
            } else {
                partHeaders.append(checked: try Headers.Field(line: line))
            }
            headerBytes += line.count + 2
            return (line.count + 2, 0)
        case .epilogue:
            return (input.count, 0)
        }
    }

    /// A file need not have a file name or a type (RFC 7578 §4.2, §4.4). So a part without them is
    /// taken for a field only if the form has no use for it.
    private mutating func beginFile() throws(HTTPError) {
        let disposition = partHeaders["Content-Disposition"] ?? ""
        let isNamed = ["filename", "filename*"].contains {
            Self.parameter($0, of: disposition) != nil
        }
        let type = partHeaders["Content-Type"]?.asciiLowercased ?? "text/plain"
        let name = Self.parameter("name", of: disposition) ?? ""
        let isLikeField =
            !isNamed && (type.hasPrefix("text/") || type.hasPrefix("application/json"))
        if isLikeField { lastField = name }
        let isSpare = names.count == 1 ? !filesSeen.isEmpty : isLikeField && !names.contains(name)
        if isSpare, let lastField {
            throw .malformed(
                """
                The form field '\(lastField.prefix(40))' is not a file, and would be ignored. Put \
                options in the URL's query, and attach the file as in curl -F file=@NAME.
                """)
        }
        guard let file = names.count == 1 ? 0 : names.firstIndex(of: name) else {
            throw .malformed("The form's part '\(name.prefix(40))' is not expected. \(howToAttach)")
        }
        guard filesSeen.insert(file).inserted else {
            throw .malformed(
                names.count == 1
                    ? "The form holds several files. Send one in each request."
                    : "The form has the part '\(name)' twice. \(howToAttach)")
        }
        // RFC 7578 §4.7 deprecates transfer encodings such as base64.
        let encoding = partHeaders["Content-Transfer-Encoding"]?.asciiLowercased ?? "binary"
        guard ["binary", "8bit", "7bit"].contains(encoding) else {
            throw .malformed("The file has a Content-Transfer-Encoding. Send its bytes unencoded.")
        }
        state = .file(file)
    }

    /// Finds the delimiter. If it is not there whole, the index is where the input ends with a
    /// beginning of it, or else the end of the input.
    private static func find(_ delimiter: [UInt8], in input: Bytes) -> (index: Int, isWhole: Bool) {
        if let index = input.firstIndex(ofRun: delimiter) { return (index, true) }
        let start = input.indices.suffix(delimiter.count - 1).first {
            input[$0] == .cr && delimiter.starts(with: input[$0...])
        }
        return (start ?? input.count, false)
    }

    /// The value of a header's parameter, such as `boundary` (RFC 9110 §5.6.6).
    private static func parameter(_ name: String, of field: String) -> String? {
        let piece = field.pieces(between: ";").first {
            $0.asciiLowercased.utf8.starts(with: "\(name)=".utf8)
        }
        guard var value = piece?.utf8.dropFirst(name.utf8.count + 1) else { return nil }
        if value.first == UInt8(ascii: "\"") { value = value.dropFirst().dropLast() }
        return String(decoding: value, as: UTF8.self)
    }
}

extension HTTPError {
    fileprivate static let noBoundary = malformed(
        """
        Content-Type says multipart/form-data but names no valid boundary. Let your HTTP client \
        set that header, or send the file itself as the body.
        """)

    fileprivate static let badPart = malformed(
        "A part of the form has an invalid boundary line or overlong headers. Build it with a library."
    )
}
