import WavecrestSystem

/// Why the store refused or failed. The messages are shown to clients, so they hold no paths. The
/// exception is `inUse`, which only the operator sees, at start.
package enum StoreError: Error, Equatable, CustomStringConvertible {
    /// The budget or the disk has no room.
    case full(String)
    /// Another process holds the store.
    case inUse(String)
    case io(Errno)
    /// There is no such audio to pin.
    case notFound
    /// The source was to be pinned, and only the summary is here.
    case sourceEvicted
    /// The object store cannot be reached, or refuses us.
    case unavailable(String)

    package var description: String {
        switch self {
        case .full(let message), .inUse(let message), .unavailable(let message):
            message
        case .io(let cause) where cause.isOutOfDescriptors:
            "The server has too many files open. Try again shortly, or raise its limit."
        case .io(let cause):
            "The store could not be read or written (\(cause)). "
                + "Check the disk and the permissions of WAVECREST_STORE_DIR."
        case .notFound:
            "This audio is not in the store. Upload it again."
        case .sourceEvicted:
            "Only the summary of this audio is stored. "
                + "Upload it again with pin=true, or use pin=summary."
        }
    }

    init(_ cause: Errno) { self = cause.isOutOfSpace ? .diskFull : .io(cause) }

    static let diskFull = full(
        "The store's disk is full. Free some space, or lower WAVECREST_STORE_BUDGET.")

    static func overBudget(needed: Int, room: Int) -> StoreError {
        full(
            "The store needs \(needed) bytes for this audio, and has \(max(0, room)) that are not "
                + "pinned. Unpin other audio, or raise WAVECREST_STORE_BUDGET.")
    }
}

/// Runs file operations, and turns an `Errno` into a `StoreError` that can be shown to users.
func onDisk<Value>(_ body: () throws -> Value) throws -> Value {
    do {
        return try body()
    } catch let cause as Errno {
        throw StoreError(cause)
    }
}
