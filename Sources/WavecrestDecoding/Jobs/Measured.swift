import WavecrestSystem

/// What measuring a passage gave, and what was found of the whole audio on the way.
package struct Measured<Value: ByteCodable & Sendable>: Sendable {
    package let info: AudioInfo
    /// Nil if the audio turned out not to have what was asked for; `info` shows why.
    let value: Value?

    /// For one who has found that `info` has what was asked for.
    package func result() throws(DecodeError) -> Value {
        guard let value else { throw .crashed }
        return value
    }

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
