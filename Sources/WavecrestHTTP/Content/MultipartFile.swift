import WavecrestSystem

/// Takes the one file out of a `multipart/form-data` body (RFC 7578) as the body arrives.
package struct MultipartFile: Sendable {
    private enum State { case preamble, boundaryLine, headers, file, epilogue }

    private static let maxHeaderBytes = 16 * 1024

    /// CRLF, two hyphens and the boundary (RFC 2046 §5.1.1), if a valid one was named.
    private let delimiter: [UInt8]?
    private var state = State.preamble
    /// What cannot be judged yet. It starts as the CRLF that the first delimiter may lack.
    private var pending: [UInt8] = [.cr, .lf]
    private var partHeaders = Headers()
    private var headerBytes = 0
    private var hasFile = false

    /// Fails for any other type than `multipart/form-data`.
    package init?(contentType: String?) {
        guard let contentType,
            contentType.pieces(between: ";").first?.asciiLowercased == "multipart/form-data"
        else { return nil }
        delimiter = Self.parameter("boundary", of: contentType).flatMap {
            (1...200).contains($0.utf8.count) ? Array("\r\n--\($0)".utf8) : nil
        }
    }

    /// The file's bytes among these. A block that is all file is handed back without a copy.
    package mutating func feed(_ bytes: [UInt8]) throws(HTTPError) -> [UInt8] {
        guard let delimiter else { throw .noBoundary }
        let input = pending.isEmpty ? bytes : pending + bytes
        var (taken, file) = (0, 0..<0)
        try input.withUnsafeBufferPointer { input throws(HTTPError) in
            while taken < input.count {
                let (count, ofFile) = try step(input.part(taken...), delimiter: delimiter)
                guard count > 0 else { break }
                if ofFile > 0 { file = (file.isEmpty ? taken : file.lowerBound)..<taken + ofFile }
                taken += count
            }
        }
        pending = Array(input[taken...])
        return file.count == input.count ? input : Array(input[file])
    }

    /// Checks that the form was whole and held a file.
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
        guard hasFile else {
            throw .malformed("The form holds no file. Attach one, as in curl -F file=@NAME.")
        }
    }

    /// Gives the number of bytes taken, and how many at their start belong to the file.
    private mutating func step(
        _ input: Bytes, delimiter: [UInt8]
    ) throws(HTTPError) -> (taken: Int, ofFile: Int) {
        switch state {
        case .preamble, .file:
            let isFile = state == .file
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
            (state, partHeaders, headerBytes) = (.headers, [:], 0)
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

    /// RFC 7578 §4.2: a file should have a name, but a type that is not text will do.
    private mutating func beginFile() throws(HTTPError) {
        let disposition = partHeaders["Content-Disposition"] ?? ""
        let isNamed = ["filename", "filename*"].contains {
            Self.parameter($0, of: disposition) != nil
        }
        let type = partHeaders["Content-Type"]?.asciiLowercased ?? "text/plain"
        guard isNamed || !(type.hasPrefix("text/") || type.hasPrefix("application/json")) else {
            let name = Self.parameter("name", of: disposition) ?? ""
            throw .malformed(
                """
                The form field '\(name.prefix(40))' is not a file, and would be ignored. Put options \
                in the URL's query, and attach the file as in curl -F file=@NAME.
                """)
        }
        guard !hasFile else {
            throw .malformed("The form holds several files. Send one in each request.")
        }
        // §4.7
        let encoding = partHeaders["Content-Transfer-Encoding"]?.asciiLowercased ?? "binary"
        guard ["binary", "8bit", "7bit"].contains(encoding) else {
            throw .malformed("The file has a Content-Transfer-Encoding. Send its bytes unencoded.")
        }
        (state, hasFile) = (.file, true)
    }

    /// Where the delimiter starts, or else where it may yet turn out to.
    private static func find(_ delimiter: [UInt8], in input: Bytes) -> (index: Int, isWhole: Bool) {
        if let index = input.firstIndex(ofRun: delimiter) { return (index, true) }
        let start = input.indices.suffix(delimiter.count - 1).first {
            input[$0] == .cr && delimiter.starts(with: input[$0...])
        }
        return (start ?? input.count, false)
    }

    /// RFC 9110 §5.6.6.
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
