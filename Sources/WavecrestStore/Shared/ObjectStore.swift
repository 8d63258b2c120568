import Synchronization
import WavecrestSystem

/// Remote storage for named objects, such as an S3 bucket. Each object is written whole or not at
/// all.
///
/// A call throws `StoreError.unavailable` when the storage is down, and `ObjectRefusal` when it
/// refuses that one call. It rethrows what a sink throws.
package protocol ObjectStore: Sendable {
    typealias Sink = @Sendable (UnsafeRawBufferPointer) throws -> Void

    func put(_ bytes: [UInt8], as key: String) async throws
    /// Sends the whole file, whatever its position.
    func put(_ file: FileDescriptor, as key: String) async throws
    /// False if there is no such object. The sink may block.
    func get(_ key: String, into sink: @escaping Sink) async throws -> Bool
    func exists(_ key: String) async throws -> Bool
    /// False if there is no such object.
    func copy(_ key: String, to newKey: String) async throws -> Bool
    /// An object that is not there is no error.
    func delete(_ key: String) async throws
    /// All the keys with a prefix that sort after `start`, in order.
    func list(_ prefix: String, after start: String?) async throws -> [String]
}

/// The object store works, but did not do what one call asked. Other keys may be fine.
package struct ObjectRefusal: Error, Equatable {
    package let reason: String
    /// Whether access was denied. To a caller who may not list the bucket, S3 says that of every
    /// object that is not there.
    package let isDenial: Bool

    package init(_ reason: String, isDenial: Bool = false) {
        self.reason = reason
        self.isDenial = isDenial
    }
}

extension ObjectStore {
    /// Nil if there is no such object, or it has more than `limit` bytes.
    package func get(_ key: String, limit: Int) async throws -> [UInt8]? {
        do {
            return try await read(key, limit: limit)
        } catch is ObjectTooLarge {
            return nil
        }
    }

    /// Nil if there is no such object. Throws `ObjectTooLarge` if it has more than `limit` bytes.
    func read(_ key: String, limit: Int) async throws -> [UInt8]? {
        let bytes = Mutex<[UInt8]>([])
        let isFound = try await get(key) { block in
            try bytes.withLock { bytes in
                guard block.count <= limit - bytes.count else { throw ObjectTooLarge() }
                bytes += block
            }
        }
        return isFound ? bytes.withLock { exchange(&$0, with: []) } : nil
    }
}

struct ObjectTooLarge: Error {}
