@testable import WavecrestHTTP

/// The input is all that a client sends on one connection.
func fuzzHTTP(_ input: [UInt8]) throws -> Bool {
    let reading = Reading(pieces: [input[...]])
    try require(Reading(pieces: input.pieces) == reading, "Splits do not matter.")
    try require(reading.bodies.allSatisfy { $0.count <= Reading.limits.maxBody }, "Limits hold.")
    for request in reading.requests {
        var (text, count): ([UInt8], Int) = ([], 0)
        request.headers.forEachField { field in
            text += Array(field.name) + field.value
            count += 1
        }
        try require(!text.contains(.lf) && count == request.headers.count, "A header is one line.")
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
    guard let form = MultipartForm(contentType: type) else { return false }
    func file(in pieces: [ArraySlice<UInt8>]) -> Result<[UInt8], HTTPError> {
        Result { () throws(HTTPError) in
            var (form, file) = (form, [UInt8]())
            for piece in pieces { file += try form.feed(Array(piece)).flatMap(\.bytes) }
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

let httpSeeds = [
    "GET /v1/peaks?count=20&title=a+%C3%A9 HTTP/1.1\r\nHost: [::1]:80\r\nRange: bytes=2-9\r\n\r\n",
    "GET / HTTP/1.0\r\nAccept-Encoding: br, gzip;q=0.5\r\nIf-None-Match: W/\"a\", \"b\"\r\n\r\n",
    "POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 5\r\nExpect: 100-continue\r\n\r\nhello"
        + "OPTIONS * HTTP/1.0\r\nConnection: close\r\n\r\n",
    "PUT http://b:8?x HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n"
        + "3;a=\"b\"\r\nhel\r\n0\r\nDigest: x\r\n\r\n",
]

let multipartSeeds = [
    "multipart/form-data; boundary=x\n--x\r\nContent-Type: audio/wav\r\n\r\nab\r\n--x--",
    "multipart/form-data; boundary=\"a;B\"\nignored\r\n--a;B\r\n"
        + "Content-Disposition: form-data; name=\"f\"; filename=\"a.mp3\"\r\n"
        + "Content-Transfer-Encoding: binary\r\n\r\nRIFF\r\n--a;\r\n--a;B--\r\n",
]
