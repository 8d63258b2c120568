import WavecrestStore
import WavecrestSystem
import WavecrestViews

/// Opens the sources of stored audio, downloading them from the bucket if they are only there.
final class SourceFiles: Sendable {
    private let storage: Storage
    private let downloads = SharedWork<AudioID, FileDescriptor?>()

    init(_ storage: Storage) { self.storage = storage }

    /// Throws `ViewError.sourceEvicted` if only the summary is left.
    func open(_ audio: ResolvedAudio) async throws -> FileDescriptor {
        if let file = audio.openSource?.file { return file }
        guard let id = audio.record.id, let file = try await find(id) else {
            throw ViewError.sourceEvicted
        }
        return file
    }

    /// Nil if neither the store nor the bucket has it.
    func find(_ id: AudioID) async throws -> FileDescriptor? {
        if let file = try await storage.onDisk({ try $0.source(id) }) { return file }
        guard let bucket = storage.bucket else { return nil }
        return try await downloads.value(for: id) { [storage] _ in
            let spool = try await storage.onDisk { try $0.makeSpool() }
            guard let download = try await bucket.source(id, into: spool) else { return nil }
            try await storage.onDisk { try $0.addSource(download) }
            return download.file
        }
    }
}
