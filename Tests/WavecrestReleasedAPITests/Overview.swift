// A client of the released Swift API. It uses every public declaration of the four products of
// release 0.1.0, so it stops compiling when one is removed, hidden, relabelled or retyped.
//
// The target is built without access to `package` declarations, and each file imports only the
// product that it tests. A type may therefore move to another module only if the released product
// re-exports it. Results are given explicit types on purpose, and calls are made both with and
// without their default arguments.
//
// Add to these files after a release. Never change them to suit a new API.

/// Compiles only if the type has the conformances that were released.
func requireValue<Value: Hashable & Sendable>(_: Value.Type) {}
func requireSendable<Value: Sendable>(_: Value.Type) {}

/// Sets a property and reads it back, which compiles only if it is writable and of this type.
func roundTrips<Root, Value: Equatable>(
    _ root: Root, _ property: WritableKeyPath<Root, Value>, _ value: Value
) -> Bool {
    var root = root
    root[keyPath: property] = value
    return root[keyPath: property] == value
}
