import WavecrestCrypto
import WavecrestSystem
import WavecrestWaveform

// A saved summary is a header, the summary's bytes as the store keeps them, and a checksum.
// docs/libraries.md gives the layout. Every later release has to read it.
extension Summary {
    private static let magic: UInt32 = 0x4D53_5657  // "WVSM"
    private static let version: UInt32 = 1
    /// Twice the size of the largest summary. A larger file is refused without being read.
    private static let largestFile = 128 << 20

    /// The summary as bytes, for a database or a cache. `init(serialized:)` reads them back.
    public func serialized() -> [UInt8] {
        var writer = ByteWriter()
        writer.write(Self.magic)
        writer.write(Self.version)
        write(to: &writer)
        writer.write(Self.checksum(of: writer.bytes[...]))
        return writer.bytes
    }

    /// Reads what `serialized()` gave. Any other bytes, or damaged ones, throw `invalidSummary`.
    public init(serialized bytes: [UInt8]) throws(WavecrestError) {
        var reader = ByteReader(bytes)
        guard (try? reader.read()) == Self.magic else { throw .notASummary }
        guard (try? reader.read()) == Self.version else { throw .summaryOfAnotherVersion }
        guard let summary = try? Summary(from: &reader),
            (try? reader.read()) == Self.checksum(of: bytes.dropLast(8)), reader.remaining == 0
        else { throw .damagedSummary }
        self = summary
    }

    /// Saves the summary to a file, replacing any that is there.
    ///
    ///     try summary.write(to: "episode.summary")
    ///     let loaded = try Summary(contentsOf: "episode.summary")
    public func write(to path: String) throws(WavecrestError) {
        try accessing(path, to: "written") { try Files.write(serialized(), to: path) }
    }

    /// Loads a summary that `write(to:)` saved. To summarise an audio file, use `AudioFile`.
    public init(contentsOf path: String) throws(WavecrestError) {
        let file = try FileDescriptor.openRegularFile(path)
        let size = try accessing(path, to: "read") { try file.size() }
        guard size <= Self.largestFile else { throw .notASummary }
        try self.init(serialized: accessing(path, to: "read") { try file.read(upTo: size) })
    }

    private static func checksum(of bytes: ArraySlice<UInt8>) -> UInt64 {
        var checksum = Checksum()
        bytes.withUnsafeBytes { checksum.update($0) }
        return checksum.finalize()
    }
}

extension WavecrestError {
    fileprivate static let notASummary = Self(
        .invalidSummary, "This is not a saved summary. To summarise audio, open it as an AudioFile."
    )
    fileprivate static let summaryOfAnotherVersion = Self(
        .invalidSummary, "The summary is damaged, or was saved by a later version of Wavecrest.")
    fileprivate static let damagedSummary = Self(
        .invalidSummary, "The summary is damaged or cut short. Make it again from the audio.")
}
