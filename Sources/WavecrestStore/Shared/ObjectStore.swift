import Synchronization
import WavecrestSystem

/// Remote storage for named objects, such as an S3 bucket. Each object is written whole or not at
/// all.
///
/// A call throws `StoreError.unavailable` when the storage fails, and rethrows what a sink throws.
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

extension ObjectStore {
    /// Nil if there is no such object, or it has more than `limit` bytes.
    package func get(_ key: String, limit: Int) async throws -> [UInt8]? {
        let bytes = Mutex<[UInt8]>([])
        do {
            let isFound = try await get(key) { block in
                try bytes.withLock { bytes in
                    guard block.count <= limit - bytes.count else { throw MalformedBytes() }
                    bytes += block
                }
            }
            return isFound ? bytes.withLock { $0 } : nil
        } catch is MalformedBytes {
            return nil
        }
    }
}
