import Glibc
import WavecrestSystem

extension StoreDirectory {
    fileprivate typealias File = (part: EntryFile, size: Int, modified: Timestamp)

    /// Lists the entries on disk, each with its files from oldest to newest. Files whose names the
    /// store would not have written are ignored.
    func scan() throws -> [IndexRecord] {
        try Files.list(audio).flatMap { shard -> [IndexRecord] in
            guard shard.utf8.count == 2, Files.status("\(audio)/\(shard)")?.isDirectory == true
            else { return [] }
            return try files(inShard: shard).map { IndexRecord(id: $0, files: $1) }
        }
    }

    /// Most of the time to open a store is spent here. `fstatat` on the open directory saves the
    /// kernel from resolving the whole path for each file.
    private func files(inShard shard: String) throws -> [AudioID: [File]] {
        let directory = try FileDescriptor.open("\(audio)/\(shard)")
        var found: [AudioID: [File]] = [:]
        var status = stat()
        for name in try Files.list("\(audio)/\(shard)") where name.hasPrefix(shard) {
            guard fstatat(directory.raw, name, &status, 0) == 0,
                status.isRegularFile,
                let (id, part) = EntryFile.parse(name: name, size: status.st_size)
            else { continue }
            found[id, default: []].append((part, status.st_size, Timestamp(status.st_mtim)))
        }
        return found
    }
}

extension IndexRecord {
    fileprivate init(id: AudioID, files: [StoreDirectory.File]) {
        self.init(id: id)
        let files = files.sorted { $0.modified < $1.modified }
        parts = files.map(\.part)
        if let summary = files.last(where: { $0.part.kind == .summary }) {
            sourceSize = Int(clamping: summary.part.tag)
            lastUse = summary.modified
        } else if let source = files.last(where: { $0.part.kind == .source }) {
            sourceSize = source.size
            lastUse = source.modified
        }
    }
}
