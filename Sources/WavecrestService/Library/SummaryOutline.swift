import Synchronization
import WavecrestDecoding
import WavecrestHTTP
import WavecrestStore
import WavecrestSystem
import WavecrestWaveform

/// A sixty-fourth of a large summary: its coarse tiers, and a checksum of each page of the rest.
/// With it, a view reads only the pages at the edges of its buckets.
///
/// It is stored as a derived result, and docs/store.md gives its bytes.
struct SummaryOutline: Sendable {
    /// A summary of more bytes than this gets an outline. That is about 14 minutes of stereo.
    static let threshold = 4_000_000

    /// The seal of the summary that it was made from.
    let seal: UInt64
    private let revision: Int
    private let sourceSize: Int
    /// Where the finest tier lies in the summary's file.
    private let finest: Range<Int>
    private let checksums: [UInt32]
    private let coarse: SummarizedAudio

    /// The name of the derived result.
    static func key(seal: UInt64) -> String { "outline \(String(seal, radix: 16))" }

    var byteCount: Int { coarse.summary.byteCount + 4 * checksums.count }

    /// `whole` is what `stored` holds. Nil if it is too small to need an outline.
    init?(of stored: StoredSummary, _ whole: SummarizedAudio, id: AudioID) {
        var reader = ByteReader(stored.bytes)
        guard stored.bytes.count > Self.threshold, let outline = whole.summary.outline,
            (try? AudioInfo(from: &reader)) != nil
        else { return nil }
        let end = stored.bytes.count - reader.remaining + whole.summary.encodedSize
        let bins = stored.bytes[..<end].suffix(whole.summary.finestSize)
        seal = stored.seal(as: id)
        revision = stored.revision
        sourceSize = stored.sourceSize
        finest = bins.indices
        checksums = Self.checksums(of: bins, pageSize: outline.pageSize)
        coarse = SummarizedAudio(info: whole.info, summary: outline, metadata: whole.metadata)
    }

    /// A record that reads from `summary` as it goes. If a read fails, `onDamage` is called once,
    /// and the record's `checkReads` throws from then on.
    func record(
        of id: AudioID, reading summary: SummaryFile, onDamage: @escaping @Sendable () -> Void
    )
        -> AudioRecord
    {
        let damage = AudioRecord.Damage()
        let pageSize = coarse.summary.pageSize
        let refined = coarse.summary.refined { [finest, checksums] pages in
            let start = finest.lowerBound + pages.lowerBound * pageSize
            let count = min(pages.count * pageSize, finest.upperBound - start)
            if pages.upperBound <= checksums.count, count > 0,
                let bytes = try? summary.file.read(upTo: count, at: start),
                Self.checksums(of: bytes[...], pageSize: pageSize)[...] == checksums[pages]
            {
                return bytes
            }
            if !damage.isFound.exchange(true, ordering: .relaxed) { onDamage() }
            return nil
        }
        return AudioRecord(
            id: id,
            summarized: SummarizedAudio(
                info: coarse.info, summary: refined, metadata: coarse.metadata),
            sourceSize: sourceSize, revision: revision, damage: damage)
    }

    private static func checksums(of bytes: ArraySlice<UInt8>, pageSize: Int) -> [UInt32] {
        stride(from: bytes.startIndex, to: bytes.endIndex, by: pageSize).map {
            Gzip.checksum(of: bytes[$0...].prefix(pageSize))
        }
    }
}

extension SummaryOutline: ByteCodable {
    func write(to writer: inout ByteWriter) {
        writer.write(seal)
        for number in [revision, sourceSize, finest.lowerBound, finest.count] {
            writer.write(number)
        }
        writer.write(checksums)
        coarse.write(to: &writer)
    }

    init(from reader: inout ByteReader) throws(MalformedBytes) {
        seal = try reader.read()
        revision = try reader.read()
        sourceSize = try reader.read(in: 0...Int.max)
        let start = try reader.read(in: 0...1 << 30)
        finest = start..<start + (try reader.read(in: 0...1 << 30))
        checksums = try reader.readArray()
        coarse = try SummarizedAudio(from: &reader)
        try reader.require(coarse.summary.binSize >= 64)
    }
}
