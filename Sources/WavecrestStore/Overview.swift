// WavecrestStore: keeps audio on disk within a budget of bytes. It treats audio and summaries as
// opaque bytes. docs/store.md gives the rules of eviction and the format on disk.
//
// - An id (`AudioID`) is the SHA-256 of an audio file. An entry is all that is stored under one id.
// - The source is the audio file itself. The summary is the much smaller data that waveforms are
//   drawn from. When room is short, an entry may lose its source and keep its summary.
// - A pin exempts the summary, or the source too, from eviction.
// - A derived result is a cached measurement, such as an analysis. A link records which id a URL led
//   to. Both are small attachments of an entry, and are removed with it.
// - A spool is a temporary file that receives an upload or a download, and hashes it on the way.
// - A sealed file ends in a trailer with a checksum, so that damage is found when it is read.
//
// Local/ has `Store`, the entry point. Files/ has the layout on disk. Index/ has the in-memory list
// of entries, which decides what to evict.
//
// Shared/ is for several replicas of the service. They share audio through an object store, such as
// an S3 bucket, and each one's `Store` is then a cache of it. A replica that pins or deletes audio
// writes a `JournalEntry` there. The others read the journal regularly, which is called reconciling.
