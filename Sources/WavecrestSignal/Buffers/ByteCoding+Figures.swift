import WavecrestBytes

extension ByteWriter {
    mutating func write(optional figure: Double?) {
        write(figure != nil)
        if let figure { write(figure) }
    }
}

extension ByteReader {
    mutating func readOptional(in range: ClosedRange<Double>) throws(MalformedBytes) -> Double? {
        try readFlag() ? try read(in: range) : nil
    }
}
