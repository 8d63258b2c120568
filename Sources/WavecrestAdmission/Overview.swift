// WavecrestAdmission decides which work runs, which waits and which is refused. It knows nothing of
// audio or HTTP. docs/load.md gives the same rules for operators.
//
//     let place = try await admission.enter(Demand(.drawing, Cost(seconds: 0.4, memory: 90 << 20)))
//     defer { place.leave() }
//
// - A demand says what kind of work is to be done, and what it is estimated to cost.
// - A place is the right to do that work, together with the memory that it needs.
// - Work either computes (decoding, drawing, encoding, loading) or waits for bytes (fetching,
//   receiving, streaming). Work that computes shares a few places, about one for each core. Work
//   that waits has many places, counted for each kind.
// - Short work is estimated to take so little time that a user expects it at once. Each kind that
//   computes has an express place, which only short work may take.
// - A guest is a caller with no credential on a service that has keys.
// - A holder gives way when it is cancelled so that other work can have its place.
//
// `Admission` is the entry point, and `Schedule` has the rules.
