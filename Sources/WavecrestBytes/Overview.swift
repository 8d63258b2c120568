// WavecrestBytes: the binary form of values. It depends on nothing else.
//
// A `ByteCodable` value writes itself to a `ByteWriter` and reads itself from a `ByteReader`. The
// same bytes serve three purposes: messages to and from worker processes, files in the store, and
// the keys of stored results. So changing what a type writes changes a stored format.
//
// Readers treat all input as untrusted, since a worker may have been taken over by the file that it
// decoded. They check every length and range, and throw `MalformedBytes` instead of trapping.
