import WavecrestSystem

extension ByteWriter {
    mutating func write(list: [some ByteCodable]) {
        write(list.count)
        for element in list { element.write(to: &self) }
    }
}

extension ByteReader {
    mutating func readList<Element: ByteCodable>(atMost limit: Int) throws(MalformedBytes)
        -> [Element]
    {
        var list: [Element] = []
        for _ in 0..<(try read(in: 0...limit)) { list.append(try Element(from: &self)) }
        return list
    }

    /// The case of an enum that a string names.
    mutating func readName<Name: RawRepresentable<String>>() throws(MalformedBytes) -> Name {
        guard let name = Name(rawValue: try readString()) else { throw MalformedBytes() }
        return name
    }

    /// Text from a file's tags, cleaned again because a worker is not trusted. Nil if empty.
    mutating func readTagText() throws(MalformedBytes) -> String? {
        String(tag: try readSlice())
    }
}
