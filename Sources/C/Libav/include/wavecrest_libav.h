// FFmpeg's libraries (libavformat, libavcodec and libavutil), loaded on first use.
//
// The layout of their structures changes with each major version, so only this module touches
// them, and it loads only the version whose headers it was compiled with.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// False if the libraries are missing or of another major version, or if the build had no headers.
/// Call it once, before any other function here.
bool wavecrest_libav_load(void);

/// Suits glibc's allocator to libavcodec, which makes several aligned allocations for each packet.
void wavecrest_libav_tune_allocator(void);

/// The time of a packet or frame that has no timestamp.
static const int64_t WAVECREST_NO_TIME = INT64_MIN;

// Reading a container

typedef struct wavecrest_demuxer wavecrest_demuxer;

/// Fills `count` bytes from `offset` of the file. They never reach past its size. For a pipe the
/// offset is -1, and it may fill fewer. Returns their number, which is 0 at the pipe's end.
typedef int (*wavecrest_file_reader)(void *context, uint8_t *bytes, int count, int64_t offset);

typedef struct {
    int stream_count, chapter_count;
    /// In microseconds, or WAVECREST_NO_TIME.
    int64_t start, duration;
    /// The errors that were logged while the file was opened.
    int error_count;
} wavecrest_container;

typedef struct {
    bool is_audio, is_video, is_cover, is_default;
    const char *codec;
    int channel_count, bit_depth;
    int64_t bit_rate;
    double seconds_per_tick;
} wavecrest_stream;

typedef struct {
    const uint8_t *bytes;
    int size;
    /// Where its bytes, or the block that holds them, begin in the file. Negative if unknown.
    int64_t offset;
    /// In ticks of its stream.
    int64_t time;
    /// Frames that the decoder has to drop from the start and from the end: the encoder's padding.
    uint32_t skip_start, skip_end;
    /// It lies outside an MP4's edit, so it only prepares the decoder and gives no sound.
    bool is_discarded;
    /// It carries new settings for the decoder.
    bool changes_codec;
} wavecrest_packet;

/// Opens a file with the one demuxer of this name. A `size` of -1 stands for a pipe, whose
/// packets are wanted as they come. Null if that fails.
wavecrest_demuxer *wavecrest_demuxer_open(const char *name, int64_t size,
                                          wavecrest_file_reader read, void *context);
void wavecrest_demuxer_close(wavecrest_demuxer *);
wavecrest_container wavecrest_demuxer_container(const wavecrest_demuxer *);
wavecrest_stream wavecrest_demuxer_stream(const wavecrest_demuxer *, int stream);
/// A tag of a stream, or of the file if `stream` is negative. Null if there is none.
const char *wavecrest_demuxer_tag(const wavecrest_demuxer *, int stream, const char *key);
/// Gives a chapter's title, which may be null, and its times in seconds.
const char *wavecrest_demuxer_chapter(const wavecrest_demuxer *, int chapter, double *start,
                                      double *end);
/// Makes the demuxer pass over every other stream.
void wavecrest_demuxer_select(wavecrest_demuxer *, int stream);
/// Reads the selected stream's next packet, which stays valid until the next call. False at the
/// end. It sets `*is_damaged` if it meets damage, and never clears it.
bool wavecrest_demuxer_next(wavecrest_demuxer *, wavecrest_packet *, bool *is_damaged);
/// Describes a packet of the selected stream from an MP4's sample table, without reading it.
/// False past the last one.
bool wavecrest_demuxer_table_entry(const wavecrest_demuxer *, int number, wavecrest_packet *);

// Decoding packets

typedef struct wavecrest_codec wavecrest_codec;

typedef struct {
    int frame_count, sample_rate, channel_count;
    /// In ticks of its stream.
    int64_t time;
} wavecrest_frame;

/// A decoder for the selected stream. Null if the library has none, or refuses its settings.
wavecrest_codec *wavecrest_codec_open(const wavecrest_demuxer *);
/// A Vorbis decoder. `headers` holds the three header packets, laced as in Matroska.
wavecrest_codec *wavecrest_codec_open_vorbis(const uint8_t *headers, int size);
void wavecrest_codec_close(wavecrest_codec *);
/// Whether it decodes AAC-LC or HE-AAC, which a decoder can join at any packet.
bool wavecrest_codec_is_plain_aac(const wavecrest_codec *);
/// Gives the decoder the packet that the demuxer has just read.
void wavecrest_codec_send_current(wavecrest_codec *, const wavecrest_demuxer *);
/// Gives the decoder a packet from elsewhere. Null says that the stream has ended.
void wavecrest_codec_send(wavecrest_codec *, const wavecrest_packet *);
/// Decodes the next frame. False if the decoder needs another packet.
bool wavecrest_codec_receive(wavecrest_codec *, wavecrest_frame *);
/// Writes the samples of that frame as interleaved floats.
void wavecrest_codec_copy_samples(const wavecrest_codec *, float *samples);
/// The loudspeaker of one of that frame's channels, as its bit in a WAV channel mask. Negative if
/// the frame does not say.
int wavecrest_codec_speaker(const wavecrest_codec *, int channel);
/// Whether a packet was damaged since the last call.
bool wavecrest_codec_take_damage(wavecrest_codec *);
