/// Bytes that are not what their format says.
package struct MalformedBytes: Error, Equatable {
    package init() {}
}

/// A value with a binary form, for workers' messages and the store's files.
package protocol ByteCodable {
    func write(to writer: inout ByteWriter)
    /// Treats its input as untrusted: it never traps, and never yields an invalid value.
    init(from reader: inout ByteReader) throws(MalformedBytes)
}

extension ByteCodable {
    package var bytes: [UInt8] {
        var writer = ByteWriter()
        write(to: &writer)
        return writer.bytes
    }

    package init(bytes: [UInt8]) throws(MalformedBytes) {
        var reader = ByteReader(bytes)
        try self.init(from: &reader)
        try reader.require(reader.remaining == 0)
    }
}

/// Appends values to a byte array. Numbers are copied as they lie in memory, which is little-endian
/// on every supported machine.
package struct ByteWriter {
    package private(set) var bytes: [UInt8] = []

    package init() {}

    package mutating func write<Number: Numeric & BitwiseCopyable>(_ number: Number) {
        withUnsafeBytes(of: number) { bytes += $0 }
    }

    /// Makes room for this many more bytes, so that a large value is not copied as it grows.
    package mutating func reserve(_ count: Int) { bytes.reserveCapacity(bytes.count + count) }

    /// Appends bytes that are encoded already.
    package mutating func append(_ encoded: ArraySlice<UInt8>) { bytes += encoded }

    package mutating func write(_ flag: Bool) { write(UInt8(flag ? 1 : 0)) }

    package mutating func write(_ text: String) { write(Array(text.utf8)) }

    package mutating func write(optional value: (some ByteCodable)?) {
        write(value != nil)
        value?.write(to: &self)
    }

    /// A 64-bit count, then the elements.
    package mutating func write<Element: BitwiseCopyable>(_ elements: [Element]) {
        write(elements[...])
    }

    package mutating func write<Element: BitwiseCopyable>(_ elements: ArraySlice<Element>) {
        write(elements.count)
        elements.withUnsafeBytes { bytes += $0 }
    }
}

/// Reads what `ByteWriter` wrote, checking every length against what is left.
package struct ByteReader {
    private var rest: ArraySlice<UInt8>

    package init(_ bytes: [UInt8]) { rest = bytes[...] }

    package var remaining: Int { rest.count }

    package func require(_ condition: Bool) throws(MalformedBytes) {
        if !condition { throw MalformedBytes() }
    }

    package mutating func read<Number: Numeric & BitwiseCopyable>(
        _: Number.Type = Number.self
    ) throws(MalformedBytes) -> Number {
        try take(MemoryLayout<Number>.size).withUnsafeBytes { $0.loadUnaligned(as: Number.self) }
    }

    /// Reads a number, and throws unless it lies in `range`. NaN lies in no range, so it is
    /// refused.
    package mutating func read<Number: Numeric & BitwiseCopyable & Comparable>(
        in range: ClosedRange<Number>
    ) throws(MalformedBytes) -> Number {
        let number = try read(Number.self)
        try require(number >= range.lowerBound && number <= range.upperBound)
        return number
    }

    package mutating func readFlag() throws(MalformedBytes) -> Bool {
        try read(in: UInt8(0)...1) == 1
    }

    package mutating func readOptional<Value: ByteCodable>() throws(MalformedBytes) -> Value? {
        try readFlag() ? try Value(from: &self) : nil
    }

    package mutating func readString() throws(MalformedBytes) -> String {
        String(decoding: try readArray(of: UInt8.self), as: UTF8.self)
    }

    /// Reads a count and then that many elements. Use it only for types in which every bit pattern
    /// is a valid value, such as structs of numbers.
    package mutating func readArray<Element: BitwiseCopyable>(
        of _: Element.Type = Element.self
    ) throws(MalformedBytes) -> [Element] {
        let count = try read(in: 0...remaining / MemoryLayout<Element>.stride)
        let source = try take(count * MemoryLayout<Element>.stride)
        return [Element](unsafeUninitializedCapacity: count) { buffer, filled in
            source.withUnsafeBytes { UnsafeMutableRawBufferPointer(buffer).copyMemory(from: $0) }
            filled = count
        }
    }

    /// Reads a count and then that many bytes. The result shares the reader's memory, so nothing is
    /// copied.
    package mutating func readSlice() throws(MalformedBytes) -> ArraySlice<UInt8> {
        try take(read(in: 0...remaining))
    }

    private mutating func take(_ count: Int) throws(MalformedBytes) -> ArraySlice<UInt8> {
        try require(count <= remaining)
        defer { rest = rest.dropFirst(count) }
        return rest.prefix(count)
    }
}
