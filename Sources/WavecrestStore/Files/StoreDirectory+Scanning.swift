import Glibc
import WavecrestSystem

extension StoreDirectory {
    fileprivate typealias File = (part: Part, size: Int, modified: Timestamp)

    /// What is on disk, with each entry's parts oldest first. Files of others are passed over.
    func scan() throws -> [Record] {
        try Files.list(audio).flatMap { shard -> [Record] in
            guard shard.utf8.count == 2, Files.status("\(audio)/\(shard)")?.isDirectory == true
            else { return [] }
            return try files(inShard: shard).map { Record(id: $0, files: $1) }
        }
    }

    /// A start spends its time here, so the kernel is not made to walk a whole path for each file.
    private func files(inShard shard: String) throws -> [AudioID: [File]] {
        let directory = try FileDescriptor.open("\(audio)/\(shard)")
        var found: [AudioID: [File]] = [:]
        var status = stat()
        for name in try Files.list("\(audio)/\(shard)") where name.hasPrefix(shard) {
            guard fstatat(directory.raw, name, &status, 0) == 0,
                status.isRegularFile, let (id, part) = Part.parse(name: name, size: status.st_size)
            else { continue }
            found[id, default: []].append((part, status.st_size, Timestamp(status.st_mtim)))
        }
        return found
    }
}

extension Record {
    fileprivate init(id: AudioID, files: [StoreDirectory.File]) {
        self.init(id: id)
        let files = files.sorted { $0.modified < $1.modified }
        parts = files.map(\.part)
        if let summary = files.last(where: { $0.part.kind == .summary }) {
            (sourceSize, lastUse) = (Int(clamping: summary.part.tag), summary.modified)
        } else if let source = files.last(where: { $0.part.kind == .source }) {
            (sourceSize, lastUse) = (source.size, source.modified)
        }
    }
}
