#include "library.h"

#if HAS_LIBAV

#include <libavutil/intreadwrite.h>
#include <math.h>
#include <string.h>

enum { BUFFER_SIZE = 32768 };

static int read_file(void *opaque, uint8_t *bytes, int count) {
    wavecrest_demuxer *demuxer = opaque;
    if (demuxer->position >= demuxer->size) return AVERROR_EOF;
    count = FFMIN(count, demuxer->size - demuxer->position);
    demuxer->read(demuxer->context, bytes, count, demuxer->position);
    demuxer->position += count;
    return count;
}

static int read_pipe(void *opaque, uint8_t *bytes, int count) {
    wavecrest_demuxer *demuxer = opaque;
    count = demuxer->read(demuxer->context, bytes, count, -1);
    return count > 0 ? count : AVERROR_EOF;
}

/// libavformat seeks only to absolute offsets, or asks for the size.
static int64_t seek_file(void *opaque, int64_t offset, int whence) {
    wavecrest_demuxer *demuxer = opaque;
    if (whence == AVSEEK_SIZE) return demuxer->size;
    if (whence != SEEK_SET || offset < 0) return AVERROR(EINVAL);
    return demuxer->position = offset;
}

/// Some containers name other files, and none of those may be opened.
static int refuse_to_open(AVFormatContext *format, AVIOContext **io, const char *url, int flags,
                          AVDictionary **options) {
    return AVERROR(EPERM);
}

/// Reads the first packets to learn each stream's settings and start, with no video decoded.
static bool find_stream_info(AVFormatContext *format) {
    unsigned count = format->nb_streams;
    AVDictionary **options = av.av_mallocz((count + 1) * sizeof *options);
    if (!options) return false;
    for (unsigned index = 0; index < count; index++) {
        AVCodecParameters *codec = format->streams[index]->codecpar;
        if (codec->codec_type != AVMEDIA_TYPE_VIDEO) continue;
        av.av_dict_set(&options[index], "codec_whitelist", "none", 0);
        // Else the search would read on for megabytes, for the pixel format.
        if (codec->format < 0) codec->format = AV_PIX_FMT_YUV420P;
    }
    int result = av.avformat_find_stream_info(format, options);
    for (unsigned index = 0; index < count; index++) av.av_dict_free(&options[index]);
    av.av_free(options);
    return result >= 0 || format->nb_streams > 0;
}

wavecrest_demuxer *wavecrest_demuxer_open(const char *name, int64_t size,
                                          wavecrest_file_reader read, void *context) {
    const AVInputFormat *kind = av.av_find_input_format(name);
    wavecrest_demuxer *demuxer = kind ? av.av_mallocz(sizeof *demuxer) : NULL;
    if (!demuxer) return NULL;
    *demuxer = (wavecrest_demuxer){.read = read, .context = context, .size = size};
    uint8_t *buffer = av.av_mallocz(BUFFER_SIZE);
    bool is_pipe = size < 0;
    demuxer->io = av.avio_alloc_context(buffer, BUFFER_SIZE, 0, demuxer,
                                        is_pipe ? read_pipe : read_file, NULL,
                                        is_pipe ? NULL : seek_file);
    demuxer->packet = av.av_packet_alloc();
    demuxer->format = av.avformat_alloc_context();
    if (buffer && demuxer->io && demuxer->packet && demuxer->format) {
        demuxer->format->pb = demuxer->io;
        demuxer->format->io_open = refuse_to_open;
        demuxer->format->error_recognition |= AV_EF_CRCCHECK;
        AVDictionary *options = NULL;
        if (is_pipe) {
            av.av_dict_set(&options, "analyzeduration", "100000", 0);
            // The header of a WAV that is being recorded states only the length so far.
            av.av_dict_set(&options, "ignore_length", "1", 0);
        }
        wavecrest_logged_errors = 0;
        int result = av.avformat_open_input(&demuxer->format, "", kind, &options);
        av.av_dict_free(&options);
        if (result >= 0) {
            // Each video stream logs the refusal of its decoder, which is no damage.
            bool is_readable = find_stream_info(demuxer->format);
            demuxer->opening_errors = wavecrest_logged_errors;
            if (is_readable) return demuxer;
        }
    }
    wavecrest_demuxer_close(demuxer);
    return NULL;
}

void wavecrest_demuxer_close(wavecrest_demuxer *demuxer) {
    av.avformat_close_input(&demuxer->format);
    if (demuxer->io) av.av_free(demuxer->io->buffer);
    av.avio_context_free(&demuxer->io);
    av.av_packet_free(&demuxer->packet);
    av.av_free(demuxer);
}

/// When the earliest track starts, in microseconds. libavformat works that out for H.264 in Matroska
/// only by decoding some pictures, so there the first key frame's time is used.
static int64_t start_time(const AVFormatContext *format) {
    int64_t start = format->start_time;
    if (!strstr(format->iformat->name, "matroska")) return start;
    for (unsigned index = 0; index < format->nb_streams; index++) {
        AVStream *stream = format->streams[index];
        const AVIndexEntry *first = av.avformat_index_get_entry(stream, 0);
        if (!first || stream->codecpar->codec_id != AV_CODEC_ID_H264) continue;
        double time = first->timestamp * av_q2d(stream->time_base) * AV_TIME_BASE;
        if (fabs(time) < 1e18 && (start == AV_NOPTS_VALUE || time < start)) start = time;
    }
    return start;
}

wavecrest_container wavecrest_demuxer_container(const wavecrest_demuxer *demuxer) {
    const AVFormatContext *format = demuxer->format;
    return (wavecrest_container){
        .stream_count = format->nb_streams,
        .chapter_count = format->nb_chapters,
        .start = start_time(format),
        .duration = format->duration,
        .error_count = demuxer->opening_errors,
    };
}

wavecrest_stream wavecrest_demuxer_stream(const wavecrest_demuxer *demuxer, int index) {
    const AVStream *stream = demuxer->format->streams[index];
    const AVCodecParameters *codec = stream->codecpar;
    bool is_audio = codec->codec_type == AVMEDIA_TYPE_AUDIO;
    int sample_bits = is_audio ? 8 * av.av_get_bytes_per_sample(codec->format) : 0;
    return (wavecrest_stream){
        .is_audio = is_audio,
        .is_video = codec->codec_type == AVMEDIA_TYPE_VIDEO,
        .is_cover = stream->disposition & AV_DISPOSITION_ATTACHED_PIC,
        .is_default = stream->disposition & AV_DISPOSITION_DEFAULT,
        .codec = av.avcodec_get_name(codec->codec_id),
        .channel_count = codec->ch_layout.nb_channels,
        .bit_depth = codec->bits_per_raw_sample > 0 ? codec->bits_per_raw_sample : sample_bits,
        .bit_rate = codec->bit_rate,
        .seconds_per_tick = av_q2d(stream->time_base),
    };
}

static const char *tag(const AVDictionary *tags, const char *key) {
    const AVDictionaryEntry *entry = av.av_dict_get(tags, key, NULL, 0);
    return entry ? entry->value : NULL;
}

const char *wavecrest_demuxer_tag(const wavecrest_demuxer *demuxer, int stream, const char *key) {
    const AVFormatContext *format = demuxer->format;
    return tag(stream < 0 ? format->metadata : format->streams[stream]->metadata, key);
}

const char *wavecrest_demuxer_chapter(const wavecrest_demuxer *demuxer, int index, double *start,
                                      double *end) {
    const AVChapter *chapter = demuxer->format->chapters[index];
    *start = chapter->start * av_q2d(chapter->time_base);
    *end = chapter->end * av_q2d(chapter->time_base);
    return tag(chapter->metadata, "title");
}

void wavecrest_demuxer_select(wavecrest_demuxer *demuxer, int selected) {
    demuxer->stream = demuxer->format->streams[selected];
    for (unsigned index = 0; index < demuxer->format->nb_streams; index++)
        if ((int)index != selected) demuxer->format->streams[index]->discard = AVDISCARD_ALL;
}

bool wavecrest_demuxer_next(wavecrest_demuxer *demuxer, wavecrest_packet *found, bool *is_damaged) {
    AVPacket *packet = demuxer->packet;
    int result;
    wavecrest_logged_errors = 0;
    do {
        av.av_packet_unref(packet);
        result = av.av_read_frame(demuxer->format, packet);
    } while (result == AVERROR(EAGAIN) ||
             (result >= 0 && (packet->stream_index != demuxer->stream->index || !packet->size)));
    if (wavecrest_logged_errors || (result < 0 && result != AVERROR_EOF)) *is_damaged = true;
    if (result < 0) return false;
    if (packet->flags & AV_PKT_FLAG_CORRUPT) *is_damaged = true;

    size_t size = 0;
    const uint8_t *skip = av.av_packet_get_side_data(packet, AV_PKT_DATA_SKIP_SAMPLES, &size);
    *found = (wavecrest_packet){
        .bytes = packet->data,
        .size = packet->size,
        .offset = packet->pos,
        .time = packet->pts,
        .skip_start = size >= 8 ? AV_RL32(skip) : 0,
        .skip_end = size >= 8 ? AV_RL32(skip + 4) : 0,
        .is_discarded = packet->flags & AV_PKT_FLAG_DISCARD,
        .changes_codec = packet->side_data_elems > (skip ? 1 : 0),
    };
    return true;
}

bool wavecrest_demuxer_table_entry(const wavecrest_demuxer *demuxer, int number,
                                   wavecrest_packet *found) {
    const AVIndexEntry *entry = av.avformat_index_get_entry(demuxer->stream, number);
    if (!entry) return false;
    *found = (wavecrest_packet){
        .size = entry->size,
        .offset = entry->pos,
        .time = entry->timestamp,
        .is_discarded = entry->flags & AVINDEX_DISCARD_FRAME,
    };
    return true;
}

#endif
