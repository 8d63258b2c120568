@testable import WavecrestHTTP

/// The input is all that a client sends on one connection.
func fuzzHTTP(_ input: [UInt8]) throws -> Bool {
    let reading = Reading(pieces: [input[...]])
    try require(Reading(pieces: input.pieces) == reading, "Splits do not matter.")
    try require(reading.bodies.allSatisfy { $0.count <= Reading.limits.maxBody }, "Limits hold.")
    for request in reading.requests {
        let text = request.headers.fields.flatMap { Array($0.name.utf8) + $0.value.utf8 }
        try require(!text.contains(.cr) && !text.contains(.lf), "A header is one line.")
        _ = (request.path, request.acceptsGzip, request.wantsKeepAlive, request.expectsContinue)
        _ = request.matches(entityTag: "\"a\"")
        if case .part(let range) = ByteRange.resolve(header: request.headers["Range"], size: 100) {
            try require(!range.isEmpty && range.clamped(to: 0..<100) == range, "A range fits.")
        }
        for (_, value) in (try? Query.parse(request.query ?? "")) ?? [] {
            let again = try Query.parse("a=\(Query.encode(value))").first?.value
            try require(again == value, "Decoding undoes encoding.")
        }
    }
    return reading.error == nil && !reading.requests.isEmpty
}

/// The input is a content type on one line, and then a body.
func fuzzMultipart(_ input: [UInt8]) throws -> Bool {
    let (type, body) = input.headAndRest
    guard let form = MultipartFile(contentType: type) else { return false }
    func file(in pieces: [ArraySlice<UInt8>]) -> Result<[UInt8], HTTPError> {
        Result { () throws(HTTPError) in
            var (form, file) = (form, [UInt8]())
            for piece in pieces { file += try form.feed(Array(piece)) }
            try form.finish()
            return file
        }
    }
    let whole = file(in: [body[...]])
    try require(file(in: body.pieces) == whole, "Splits do not matter.")
    guard case .success(let file) = whole else { return false }
    try require(file.isEmpty || body.firstRange(of: file) != nil, "The file is part of the body.")
    return true
}
