extension JSON {
    /// Parses JSON (RFC 8259) from the bytes of a file. An error gives the line and column.
    ///
    /// A list of nothing but numbers, the empty one too, is read as `.numbers`.
    package init(parsing bytes: [UInt8]) throws(JSONError) {
        var reader = JSONReader(bytes: Array(String(decodingFile: bytes).utf8))
        self = try reader.value(depth: 0)
        guard reader.peek() == nil else { throw reader.expected("the end of the text") }
    }

    /// Whether the first bytes of a body open an object or a list. No audio format begins so.
    package static func opens(_ head: some Collection<UInt8>) -> Bool {
        // Most audio begins with a capital, as in RIFF, and its bytes are slow to turn into text.
        if let byte = head.first, (UInt8(ascii: "A")...UInt8(ascii: "Z")).contains(byte) {
            return false
        }
        let first = String(decodingFile: Array(head.prefix(4096))).utf8.first {
            !JSONReader.isSpace($0)
        }
        return first == UInt8(ascii: "{") || first == UInt8(ascii: "[")
    }
}

/// Why some bytes are not JSON.
package struct JSONError: Error, Equatable {
    /// Gives the line and the column, and what was expected there.
    package let message: String
}

private struct JSONReader {
    static let escapedLetters: [String: UInt16] = [
        "\"": 34, "\\": 92, "/": 47, "b": 8, "f": 12, "n": 10, "r": 13, "t": 9,
    ]

    let bytes: [UInt8]
    var position = 0
    /// How many more values may be read, not counting those in lists of numbers. Each takes about
    /// fifty bytes of memory, so this bounds what a hostile body can cost.
    var valuesLeft = 100_000

    static func isSpace(_ byte: UInt8) -> Bool {
        byte == 32 || byte == 9 || byte == 10 || byte == 13
    }

    /// The next character that is not space.
    mutating func peek() -> Unicode.Scalar? {
        while position < bytes.count && Self.isSpace(bytes[position]) { position += 1 }
        return position < bytes.count ? Unicode.Scalar(bytes[position]) : nil
    }

    func expected(_ what: String) -> JSONError {
        let before = bytes[..<position]
        let line = before.count { $0 == 10 } + 1
        let column = position - (before.lastIndex(of: 10) ?? -1)
        return JSONError(
            message: "The JSON is malformed at line \(line), column \(column): expected \(what).")
    }

    mutating func value(depth: Int) throws(JSONError) -> JSON {
        valuesLeft -= 1
        guard depth < 32 && valuesLeft > 0 else {
            throw expected("fewer values, less deeply nested")
        }
        switch peek() {
        case "{": return try object(depth: depth)
        case "[": return try array(depth: depth)
        case "\"": return .string(try string())
        default:
            if skip(word: "true") { return .bool(true) }
            if skip(word: "false") { return .bool(false) }
            if skip(word: "null") { return .null }
            guard let number = number() else { throw expected("a value") }
            return .number(number)
        }
    }

    private mutating func object(depth: Int) throws(JSONError) -> JSON {
        var members: [JSON.Member] = []
        var names: Set<String> = []
        try elements(until: "}") { reader throws(JSONError) in
            let name = try reader.string()
            guard names.insert(name).inserted else {
                throw reader.expected("\(quoted(name)) only once")
            }
            guard reader.skip(":") else { throw reader.expected("a colon") }
            members.append((name, try reader.value(depth: depth + 1)))
        }
        return .object(members)
    }

    private mutating func array(depth: Int) throws(JSONError) -> JSON {
        var numbers: [Float] = []
        var others: [JSON] = []
        try elements(until: "]") { reader throws(JSONError) in
            if others.isEmpty, let number = reader.number() { return numbers.append(Float(number)) }
            if others.isEmpty { reader.valuesLeft -= numbers.count }
            guard reader.valuesLeft > 0 else { throw reader.expected("a number") }
            others.append(try reader.value(depth: depth + 1))
        }
        return others.isEmpty
            ? .numbers(numbers) : .array(numbers.map { .number(Double($0)) } + others)
    }

    private mutating func elements(
        until close: Unicode.Scalar, each: (inout JSONReader) throws(JSONError) -> Void
    ) throws(JSONError) {
        position += 1
        if skip(close) { return }
        repeat { try each(&self) } while skip(",")
        guard skip(close) else { throw expected("a comma or \(close)") }
    }

    private mutating func number() -> Double? {
        guard let first = peek(), first == "-" || ("0"..."9").contains(first) else { return nil }
        let text = bytes[position...].prefix {
            $0 &- 48 < 10 || $0 | 32 == 101 || $0 == 43 || $0 == 45 || $0 == 46
        }
        guard let number = Double(String(decoding: text, as: UTF8.self)), Float(number).isFinite
        else { return nil }
        position += text.count
        return number
    }

    private mutating func string() throws(JSONError) -> String {
        guard skip("\"") else { throw expected("a name in double quotes") }
        var text: [UInt8] = []
        while position < bytes.count, bytes[position] >= 0x20 {
            if skip(word: "\"") { return String(decoding: text, as: UTF8.self) }
            if bytes[position] == UInt8(ascii: "\\") {
                text += String(decoding: try escapes(), as: UTF16.self).utf8
            } else {
                text.append(bytes[position])
                position += 1
            }
        }
        throw expected("a closing quote")
    }

    /// Reads consecutive escapes in one go, so that a surrogate pair such as `\ud83d\ude00` is
    /// decoded as one character.
    private mutating func escapes() throws(JSONError) -> [UInt16] {
        var units: [UInt16] = []
        while skip(word: "\\") {
            let length = skip(word: "u") ? 4 : 1
            let text = String(decoding: bytes[position...].prefix(length), as: UTF8.self)
            guard text.utf8.count == length, length == 1 || text.allSatisfy(\.isHexDigit),
                let unit = length == 1 ? Self.escapedLetters[text] : UInt16(text, radix: 16)
            else { throw expected("an escape such as \\n or \\u00e9") }
            units.append(unit)
            position += length
        }
        return units
    }

    private mutating func skip(_ character: Unicode.Scalar) -> Bool {
        guard peek() == character else { return false }
        position += 1
        return true
    }

    private mutating func skip(word: String) -> Bool {
        guard bytes[position...].starts(with: word.utf8) else { return false }
        position += word.utf8.count
        return true
    }
}
