/// What following a URL gives.
package enum LiveEvent {
    /// The next bytes. They are valid only during the call.
    case bytes(UnsafeRawBufferPointer)
    /// The next bytes start a stream of their own, after this much sound that was lost.
    case gap(seconds: Double)
    /// The file is now another one, and the next bytes are its first.
    case replaced
}
