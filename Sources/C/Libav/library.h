// The functions that are looked up in the libraries, shared by this module's files.
#pragma once

#include "wavecrest_libav.h"

#if __has_include(<libavformat/avformat.h>)
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
// FFmpeg 5.1 brought the present form of channel layouts.
#define HAS_LIBAV (LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(59, 37, 100))
#else
#define HAS_LIBAV 0
#endif

#if HAS_LIBAV

#define FUNCTIONS(F)                                                                              \
    F(av_channel_layout_channel_from_index) F(av_dict_free) F(av_dict_get) F(av_dict_set)         \
    F(av_find_input_format) F(av_frame_alloc) F(av_frame_free) F(av_free)                         \
    F(av_get_bytes_per_sample) F(av_get_packed_sample_fmt) F(av_log_set_callback) F(av_mallocz)   \
    F(av_new_packet) F(av_packet_alloc) F(av_packet_free) F(av_packet_get_side_data)              \
    F(av_packet_new_side_data) F(av_packet_unref) F(av_read_frame) F(av_sample_fmt_is_planar)     \
    F(avcodec_alloc_context3) F(avcodec_find_decoder) F(avcodec_free_context) F(avcodec_get_name) \
    F(avcodec_open2) F(avcodec_parameters_to_context) F(avcodec_receive_frame)                    \
    F(avcodec_send_packet) F(avformat_alloc_context) F(avformat_close_input)                      \
    F(avformat_find_stream_info) F(avformat_index_get_entry) F(avformat_open_input)               \
    F(avformat_version) F(avio_alloc_context) F(avio_context_free)

#define DECLARE(name) __typeof__(name) *name;
extern struct wavecrest_libav_functions {
    FUNCTIONS(DECLARE)
} wavecrest_libav;
#define av wavecrest_libav

/// Counts the errors that the libraries log on this thread. Demuxers and decoders often skip
/// damage and report success, and this is then the only sign of it.
extern _Thread_local int wavecrest_logged_errors;

struct wavecrest_demuxer {
    AVFormatContext *format;
    AVIOContext *io;
    AVPacket *packet;
    AVStream *stream;
    wavecrest_file_reader read;
    void *context;
    int64_t position, size;
    int opening_errors;
};

#endif
