import Testing
import WavecrestHTTP
import WavecrestTestSupport

private let formType = "Multipart/Form-Data; charset=utf-8; boundary=\"a;B\""
private let filePart =
    "--a;B\r\nContent-Disposition: form-data; name=\"f\"; filename=\"é;.mp3\"\r\n\r\n"
private let closing = "\r\n--a;B--\r\n"

private func file(in pieces: [ArraySlice<UInt8>], type: String = formType) throws -> [UInt8] {
    var form = try #require(MultipartForm(contentType: type))
    let bytes = try pieces.flatMap { try form.feed(Array($0)).flatMap(\.bytes) }
    try form.finish()
    return bytes
}

private func part(_ name: String, _ content: String) -> String {
    "--a;B\r\nContent-Disposition: form-data; name=\"\(name)\"; filename=\"a\"\r\n\r\n\(content)\r\n"
}

/// The contents of the parts `old` and `new`, in that order.
private func oldAndNew(in pieces: [ArraySlice<UInt8>]) throws -> [String] {
    var form = try #require(MultipartForm(contentType: formType, names: ["old", "new"]))
    var files: [[UInt8]] = [[], []]
    for piece in pieces {
        for chunk in try form.feed(Array(piece)) { files[chunk.file] += chunk.bytes }
    }
    try form.finish()
    return files.map { String(decoding: $0, as: UTF8.self) }
}

@Suite struct MultipartTests {
    @Test(arguments: 0..<20) func givesTheFileWhereverTheBodyIsSplit(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        // Every start of the delimiter appears in the file, and one ends it.
        let decoys = (0...6).shuffled(using: &random).map { Array("\r\n--a;".utf8.prefix($0)) }
        let content = pattern(seed * 40) + decoys.joined(separator: [0])
        let preamble = seed.isMultiple(of: 2) ? "" : "ignored\r\n"
        let body = Array((preamble + filePart).utf8) + content + (closing + "ignored").utf8
        for longest in [1, 5, 100, 10000] {
            #expect(try file(in: body.cut(upTo: longest, using: &random)) == content)
        }
    }

    @Test(arguments: [1, 5, 1000]) func tellsNamedFilesApartInAnyOrder(longest: Int) throws {
        var random = SeededRandom(seed: longest)
        let body = Array((part("new", "second\r\n--a;") + part("old", "first") + "--a;B--").utf8)
        let files = try oldAndNew(in: body.cut(upTo: longest, using: &random))
        #expect(files == ["first", "second\r\n--a;"])
    }

    @Test(arguments: [
        (["old"], "no part 'new'"), (["old", "old"], "'old' twice"),
        (["old", "newer"], "'newer' is not expected"),
    ])
    func needsEachNamedFileOnce(names: [String], words: String) {
        let body = names.map { part($0, "x") }.joined() + "--a;B--"
        let error = #expect(throws: HTTPError.self) { try oldAndNew(in: [ArraySlice(body.utf8)]) }
        #expect(error?.message.contains(words) == true)
    }

    @Test func aPartOfAudioNeedsNoFileName() throws {
        let body = "--a;B \r\nContent-Type: audio/wav\r\n\r\nxy\r\n--a;B--"
        #expect(try file(in: [ArraySlice(body.utf8)]) == Array("xy".utf8))
    }

    @Test func namesWhatIsWrong() {
        let field = "--a;B\r\nContent-Disposition: form-data; name=\"width\"\r\n\r\n9"
        let cases = [
            ("--a;B--\r\n", "no file"),
            (filePart + "x\r\n" + filePart + "y" + closing, "several files"),
            (field + "\r\n" + filePart + "x" + closing, "'width'"),
            (filePart + "x\r\n" + field + closing, "'width'"),
            (filePart + "x\r\n--a;B", "closing boundary"),
            (filePart + "x\r\n--a;Bc\r\n", "invalid boundary line"),
            ("RIFF", "lacks the boundary"),
            ("--a;B\r\nA: " + String(repeating: "x", count: 20000), "overlong"),
            (
                "--a;B\r\nContent-Type: audio/wav\r\nContent-Transfer-Encoding: base64\r\n\r\n",
                "unencoded"
            ),
        ]
        for (body, words) in cases {
            let error = #expect(throws: HTTPError.self) { try file(in: [ArraySlice(body.utf8)]) }
            #expect(error?.status == 400, "\(words)")
            #expect(error?.message.contains(words) == true, "\(words)")
        }
        let error = #expect(throws: HTTPError.self) {
            try file(in: [], type: "multipart/form-data")
        }
        #expect(error?.message.contains("no valid boundary") == true)
    }

    @Test(arguments: [nil, "", "audio/mpeg", "multipart/form-data2; boundary=a"])
    func otherTypesAreNotForms(type: String?) {
        #expect(MultipartForm(contentType: type) == nil)
    }

    @Test func takesWhatCurlSends() async throws {
        let directory = try TemporaryDirectory()
        let content = pattern(3_000_000)
        let path = try directory.write(content, named: "song.mp3")
        let answer = Answer { request in
            .later { body in
                var form = MultipartForm(contentType: request.headers["Content-Type"])
                var bytes: [UInt8] = []
                while let block = try? await body.next() {
                    bytes += (try? form?.feed(block).flatMap(\.bytes)) ?? []
                }
                return Response(body: .bytes((try? form?.finish()) == nil ? [] : bytes))
            }
        }
        try await withServer(answer) { server in
            let result = try await runProgram([
                "curl", "-sS", "--noproxy", "*", "-H", "Transfer-Encoding: chunked", "-F",
                "file=@\(path)", "http://127.0.0.1:\(server.port)/",
            ])
            let isWhole = result.output == content
            #expect(isWhole, "\(result.errors)")
        }
    }
}
