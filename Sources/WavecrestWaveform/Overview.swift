// WavecrestWaveform: reduces audio samples to the levels that a waveform shows.
//
// - A sample is one value of one channel, where ±1 is full scale. A frame is one sample for each
//   channel, so a second of 44.1 kHz stereo has 44,100 frames. Samples are interleaved: L R L R.
// - A bin is a short, fixed run of frames, usually 256. A `Summary` keeps the minimum, the maximum
//   and the energy (the sum of squares) of each channel in each bin.
// - A tier is a list of bins. Each tier of a summary merges eight bins of the tier below, so a long
//   range is measured from a few coarse bins, with fine ones only at its ends.
// - A bucket is one of the equal parts into which a caller cuts a range, such as one bar of a
//   picture. `Buckets` says where the edges lie, and `Levels` holds what was measured in each.
// - A grain is a number of frames to which bucket edges are rounded. It keeps a caller who may not
//   hear the audio from rebuilding it out of buckets of one frame each.
// - A segment is a part of a file that one thread decodes. Each thread feeds its own `SampleSink`,
//   and the results are joined afterwards.
// - A point is what audiowaveform keeps of a bucket: its lowest and highest sample, in 16 bits.
//   See `PeakPoints`.
// - A part is the bins of one segment. A `PartialSummary` is the parts that are known so far, of
//   audio that is still arriving.
