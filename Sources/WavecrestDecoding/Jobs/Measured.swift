import WavecrestSystem

/// The result of measuring a passage, with what decoding found out about the whole audio.
package struct Measured<Value: ByteCodable & Sendable>: Sendable {
    package let info: AudioInfo
    /// Nil if the request does not fit the audio, as when the passage starts after its end.
    let value: Value?

    /// The value. First check the request against `info`, to give the user a better error.
    package func result() throws(DecodeError) -> Value {
        guard let value else { throw .crashed }
        return value
    }

    /// Whether this result, which comes from a worker, is about the passage's audio and is valid.
    func fits(_ passage: Passage, where isValid: (Value) -> Bool) -> Bool {
        (passage.info ?? info) == info && value.map(isValid) ?? true
    }
}

extension Measured: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        info.write(to: &writer)
        writer.write(optional: value)
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        info = try AudioInfo(from: &reader)
        value = try reader.readOptional()
    }
}
