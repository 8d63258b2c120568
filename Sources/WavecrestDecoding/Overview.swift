// WavecrestDecoding turns a file into samples, and reduces those to small results.
//
// A caller gives a *job*, such as `SummaryJob`, to a `WorkerPool`, which runs it in a confined
// *worker* process, or to an `InProcessRunner`. The job asks its `AudioSource` for samples, which
// then pass through these folders, in this order:
//
//   Sniffing    Tells the format from the first bytes.
//   Containers  *Surveys* the file: finds its streams, and what is wrong with their headers.
//   Decoders    Decodes PCM, FLAC and MPEG audio, each with its own library.
//   Ogg         Surveys and decodes Vorbis and Opus.
//   FFmpeg      Decodes everything else, with FFmpeg's libraries or else its program.
//   Reading     Cuts the work into segments, decodes them in parallel, and feeds the job's sinks.
//
// Metadata reads tags and chapters, Bytes reads the file, and Workers runs the processes. Arriving
// decodes a file while it is being written (start at `EarlyDecoder`), and Live decodes a stream that
// has no end (start at `LiveDecoder`).
//
// Terms:
//
//   frame       One sample of each channel. ("MPEG frame" and "FLAC frame" mean a coded packet.)
//   block       Some frames, interleaved, as a decoder returns them.
//   stream      A part of a file that one decoder reads from start to end. Two MP4s joined with
//               `cat` are two streams.
//   track       One of several sounds that play side by side, such as a film's two languages.
//   timeline    The file's own clock, on which missing packets leave silence. See `Timeline`.
//   splice      The bytes that a decoder is shown: parts of the file, with header fields corrected.
//   segment     A range of frames that one thread decodes.
//   cell        A segment of a summary. Its edges do not depend on the audio's length. See `Grid`.
//   prefix      The bytes of a file that have arrived so far.
//   sink        What takes the samples of a job, such as a `SummarySegment`.
//   seek point  A stored place in a stream from which decoding can start.
//   fault       Something wrong with a file that still decodes. Users see it as a warning.
//   libav       FFmpeg's libraries, libavformat and libavcodec, as opposed to the ffmpeg program.
