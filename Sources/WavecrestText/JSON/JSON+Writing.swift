extension JSON {
    /// Compact UTF-8.
    package var bytes: [UInt8] {
        var bytes: [UInt8] = []
        append(to: &bytes)
        return bytes
    }

    package func append(to bytes: inout [UInt8]) {
        var writer = JSONWriter()
        swap(&writer.bytes, &bytes)
        writer.write(self)
        swap(&writer.bytes, &bytes)
    }

    package var text: String { String(decoding: bytes, as: UTF8.self) }
}

private struct JSONWriter {
    var bytes: [UInt8] = []

    mutating func write(_ value: JSON) {
        switch value {
        case .null: bytes += "null".utf8
        case .bool(let flag): bytes += String(flag).utf8
        case .integer(let number): bytes += String(number).utf8
        case .number(let number, let decimals): write(number, decimals: decimals)
        case .string(let text): write(text: text)
        case .integers(let numbers): list("[", numbers, "]") { $0.write(Double($1), decimals: 0) }
        case .numbers(let numbers, let decimals):
            list("[", numbers, "]") { $0.write(Double($1), decimals: decimals) }
        case .array(let values): list("[", values, "]") { $0.write($1) }
        case .object(let members):
            list("{", members, "}") { writer, member in
                writer.write(text: member.name)
                writer.put(":")
                writer.write(member.value)
            }
        }
    }

    private mutating func put(_ character: Unicode.Scalar) { bytes.append(UInt8(ascii: character)) }

    private mutating func list<Element>(
        _ open: Unicode.Scalar, _ elements: [Element], _ close: Unicode.Scalar,
        each: (inout JSONWriter, Element) -> Void
    ) {
        put(open)
        for index in elements.indices {
            if index > 0 { put(",") }
            each(&self, elements[index])
        }
        put(close)
    }

    private mutating func write(text: String) {
        var text = text
        put("\"")
        text.withUTF8 { text in
            // The bytes between two escapes are copied in one piece.
            var run = 0
            for (index, byte) in text.enumerated()
            where byte < 0x20 || byte == 0x22 || byte == 0x5C || byte == 0x7F {
                bytes += UnsafeBufferPointer(rebasing: text[run..<index])
                if byte == 0x22 || byte == 0x5C {
                    bytes += [0x5C, byte]
                } else {
                    bytes += "\\u00\(byte < 16 ? "0" : "")\(String(byte, radix: 16))".utf8
                }
                run = index + 1
            }
            bytes += UnsafeBufferPointer(rebasing: text[run...])
        }
        put("\"")
    }

    /// Writes the digits by integer arithmetic, which is several times faster than `description`
    /// and gives shorter text. With no `decimals`, it writes five significant digits.
    private mutating func write(_ number: Double, decimals: Int?) {
        guard number.isFinite else { return write(.null) }
        var scaled = abs(number)
        var places = 0
        while places < (decimals ?? 15), decimals != nil || scaled < 1e4 && scaled > 0 {
            scaled *= 10
            places += 1
        }
        guard scaled < 1e18 else {
            bytes += number.description.utf8
            return
        }
        var digits = UInt64(scaled.rounded())
        while places > 0 && digits % 10 == 0 {
            digits /= 10
            places -= 1
        }
        if number < 0 && digits > 0 { put("-") }
        let start = bytes.count
        repeat {
            bytes.append(UInt8(ascii: "0") + UInt8(digits % 10))
            digits /= 10
            places -= 1
            if places == 0 { put(".") }
        } while digits > 0 || places >= 0
        // The digits were written from the last to the first.
        var low = start
        var high = bytes.count - 1
        while low < high {
            bytes.swapAt(low, high)
            low += 1
            high -= 1
        }
    }
}
