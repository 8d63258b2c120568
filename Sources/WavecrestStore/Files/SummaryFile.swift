import WavecrestCrypto
import WavecrestSystem

/// A stored summary that is open, and has not been read into memory. It stays readable if its entry
/// is evicted or deleted.
package struct SummaryFile: Sendable {
    /// It starts with the bytes of the `StoredSummary`, and ends with the trailer.
    package let file: FileDescriptor
    package let size: Int
    /// The checksum in the trailer, which tells two summaries of the same audio apart.
    package let seal: UInt64

    /// Nil for a file that is too short to be sealed.
    init?(_ file: FileDescriptor, size: Int) throws {
        guard size >= SealedFile.trailerSize else { return nil }
        var reader = ByteReader(try file.read(upTo: 8, at: size - 8))
        guard let seal = try? reader.read(UInt64.self) else { return nil }
        self.file = file
        self.size = size
        self.seal = seal
    }

    /// Reads the whole file, a block at a time.
    func isIntact(as id: AudioID) throws -> Bool {
        var checksum = Checksum()
        var remaining = size - 8
        checksum.update(id.digest)
        try file.forEachBlock { block in
            let covered = UnsafeRawBufferPointer(rebasing: block.prefix(remaining))
            checksum.update(covered)
            remaining -= covered.count
        }
        return checksum.finalize() == seal
    }
}

extension StoredSummary {
    /// The `seal` of the file that holds this summary of `id`.
    package func seal(as id: AudioID) -> UInt64 {
        SealedFile(self).trailer(label: id.digest).suffix(8).withUnsafeBytes {
            $0.loadUnaligned(as: UInt64.self)
        }
    }
}
