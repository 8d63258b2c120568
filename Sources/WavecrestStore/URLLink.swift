import WavecrestSystem

/// The id of the audio that a URL last gave, with the validators for asking its origin whether that
/// has changed.
package struct URLLink: Equatable, Sendable {
    package var id: AudioID
    /// In Unix seconds.
    package var freshUntil: Int
    package var entityTag: String?
    package var lastModified: String?
    /// A digest of the URL that the validators came from, if redirects led there.
    package var redirectedTo: String?

    package init(
        id: AudioID, freshUntil: Int, entityTag: String? = nil, lastModified: String? = nil,
        redirectedTo: String? = nil
    ) {
        self.id = id
        self.freshUntil = freshUntil
        self.entityTag = entityTag
        self.lastModified = lastModified
        self.redirectedTo = redirectedTo
    }
}

extension URLLink: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        writer.write(id.hex)
        writer.write(freshUntil)
        for validator in [entityTag, lastModified] {
            writer.write(validator != nil)
            if let validator { writer.write(validator) }
        }
        if let redirectedTo { writer.write(redirectedTo) }
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        guard let id = AudioID(hex: try reader.readString()) else { throw MalformedBytes() }
        self.id = id
        freshUntil = try reader.read()
        entityTag = try reader.readFlag() ? reader.readString() : nil
        lastModified = try reader.readFlag() ? reader.readString() : nil
        redirectedTo = try reader.remaining > 0 ? reader.readString() : nil
    }
}
