import WavecrestCrypto
import WavecrestSystem

/// The content of a file that can be checked for damage: a payload, and then a trailer with a
/// version and a checksum.
///
/// The trailer comes last so that it can be cut off without copying a payload of many megabytes.
struct SealedFile {
    static let trailerSize = 32
    /// The largest file that is read. No real payload comes near it.
    static let sizeLimit = 1 << 30
    private static let magic: UInt32 = 0x5243_5657  // "WVCR"
    private static let version: UInt32 = 1

    var payload: [UInt8]
    var revision = 0
    var sourceSize = 0

    /// `label` identifies the content, as an audio id does. The checksum covers it, so a file that
    /// was copied under another name fails its check.
    func trailer(label: [UInt8]) -> [UInt8] {
        var writer = ByteWriter()
        writer.write(Self.magic)
        writer.write(Self.version)
        writer.write(revision)
        writer.write(sourceSize)
        var checksum = Checksum()
        checksum.update(label)
        checksum.update(payload)
        checksum.update(writer.bytes)
        writer.write(checksum.finalize())
        return writer.bytes
    }

    /// The revision in a file's trailer, unchecked.
    static func revision(of file: FileDescriptor) throws -> Int {
        let offset = max(0, try file.size() - trailerSize) + 8
        var reader = ByteReader(try file.read(upTo: 8, at: offset))
        return try reader.read()
    }
}

extension SealedFile {
    /// Nil for bytes that are damaged, cut, of another version or sealed under another label.
    init?(opening bytes: consuming [UInt8], label: [UInt8]) {
        guard bytes.count >= Self.trailerSize else { return nil }
        payload = consume bytes
        let found = Array(payload.suffix(Self.trailerSize))
        payload.removeLast(Self.trailerSize)
        revision = found.withUnsafeBytes { $0.loadUnaligned(fromByteOffset: 8, as: Int.self) }
        sourceSize = found.withUnsafeBytes { $0.loadUnaligned(fromByteOffset: 16, as: Int.self) }
        guard sourceSize >= 0, trailer(label: label) == found else { return nil }
    }

    init(_ summary: StoredSummary) {
        self.init(
            payload: summary.bytes, revision: summary.revision, sourceSize: summary.sourceSize)
    }

    var summary: StoredSummary {
        StoredSummary(revision: revision, sourceSize: sourceSize, bytes: payload)
    }
}
