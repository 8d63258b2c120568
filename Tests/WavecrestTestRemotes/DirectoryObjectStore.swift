import Glibc
import WavecrestStore
import WavecrestSystem

/// An `ObjectStore` in a local directory, which stands in for S3 in tests.
package struct DirectoryObjectStore: ObjectStore {
    private static let unfinished = ".partial"

    private let directory: String
    private let pool = BlockingPool(width: 4)

    /// The directory has to exist. While it does not, every call fails as in an outage.
    package init(directory: String) { self.directory = directory }

    package func put(_ bytes: [UInt8], as key: String) async throws {
        try await run { try write(key) { try $0.write(bytes) } }
    }

    package func put(_ file: FileDescriptor, as key: String) async throws {
        try await run { try write(key) { copy in try file.forEachBlock { try copy.write($0) } } }
    }

    package func get(_ key: String, into sink: @escaping Sink) async throws -> Bool {
        guard let file = try await open(key) else { return false }
        try await pool.run { try file.forEachBlock(sink) }
        return true
    }

    package func exists(_ key: String) async throws -> Bool { try await open(key) != nil }

    package func copy(_ key: String, to newKey: String) async throws -> Bool {
        guard let file = try await open(key) else { return false }
        try await put(file, as: newKey)
        return true
    }

    package func delete(_ key: String) async throws {
        try await run { try Files.remove(path(key)) }
    }

    package func list(_ prefix: String, after start: String?) async throws -> [String] {
        try await run { try Files.list(directory) }
            .filter { !$0.hasSuffix(Self.unfinished) }
            .map { String($0.map { $0 == "\\" ? "/" : $0 }) }
            .filter { $0.hasPrefix(prefix) && $0 > start ?? "" }
            .sorted()
    }

    /// Keys have no folders, so all files lie side by side.
    private func path(_ key: String) -> String {
        directory + "/" + String(key.map { $0 == "/" ? "\\" : $0 })
    }

    private func open(_ key: String) async throws -> FileDescriptor? {
        try await run { try FileDescriptor.openIfPresent(path(key)) }
    }

    private func write(_ key: String, _ fill: (FileDescriptor) throws -> Void) throws {
        let temporary = "\(directory)/\(UInt64.random(in: 0...UInt64.max))\(Self.unfinished)"
        try fill(FileDescriptor.open(temporary, flags: O_WRONLY | O_CREAT | O_EXCL))
        try Files.rename(temporary, to: path(key))
    }

    private func run<Value: Sendable>(
        _ body: @escaping @Sendable () throws -> Value
    ) async throws -> Value {
        do {
            return try await pool.run {
                guard Files.status(directory) != nil else { throw Errno.notFound }
                return try body()
            }
        } catch {
            throw StoreError.unavailable("The bucket's directory cannot be used (\(error)).")
        }
    }
}
