#include "library.h"

#if HAS_LIBAV

#include <libavutil/intreadwrite.h>
#include <string.h>

struct wavecrest_codec {
    AVCodecContext *context;
    AVPacket *packet;
    AVFrame *frame;
    bool is_damaged;
};

static wavecrest_codec *allocate(enum AVCodecID id) {
    const AVCodec *kind = av.avcodec_find_decoder(id);
    wavecrest_codec *codec = kind ? av.av_mallocz(sizeof *codec) : NULL;
    if (!codec) return NULL;
    codec->context = av.avcodec_alloc_context3(kind);
    codec->packet = av.av_packet_alloc();
    codec->frame = av.av_frame_alloc();
    if (codec->context && codec->packet && codec->frame) return codec;
    wavecrest_codec_close(codec);
    return NULL;
}

/// Opens a decoder whose settings are filled in, or frees it.
static wavecrest_codec *finish_opening(wavecrest_codec *codec, bool has_settings) {
    codec->context->thread_count = 1;
    codec->context->err_recognition |= AV_EF_CRCCHECK;
    if (has_settings && av.avcodec_open2(codec->context, NULL, NULL) >= 0) return codec;
    wavecrest_codec_close(codec);
    return NULL;
}

wavecrest_codec *wavecrest_codec_open(const wavecrest_demuxer *demuxer) {
    const AVStream *stream = demuxer->stream;
    wavecrest_codec *codec = allocate(stream->codecpar->codec_id);
    if (!codec) return NULL;
    codec->context->pkt_timebase = stream->time_base;
    int result = av.avcodec_parameters_to_context(codec->context, stream->codecpar);
    return finish_opening(codec, result >= 0);
}

wavecrest_codec *wavecrest_codec_open_vorbis(const uint8_t *headers, int size) {
    wavecrest_codec *codec = allocate(AV_CODEC_ID_VORBIS);
    if (!codec) return NULL;
    uint8_t *copy = av.av_mallocz(size + AV_INPUT_BUFFER_PADDING_SIZE);
    if (copy) {
        codec->context->extradata = memcpy(copy, headers, size);
        codec->context->extradata_size = size;
    }
    return finish_opening(codec, copy);
}

void wavecrest_codec_close(wavecrest_codec *codec) {
    av.avcodec_free_context(&codec->context);
    av.av_packet_free(&codec->packet);
    av.av_frame_free(&codec->frame);
    av.av_free(codec);
}

bool wavecrest_codec_is_plain_aac(const wavecrest_codec *codec) {
    // MPEG-4 audio object types less one. The names of these constants differ between versions.
    enum { LOW_COMPLEXITY = 1, HIGH_EFFICIENCY = 4, HIGH_EFFICIENCY_2 = 28 };
    int profile = codec->context->profile;
    return codec->context->codec_id == AV_CODEC_ID_AAC &&
           (profile == LOW_COMPLEXITY || profile == HIGH_EFFICIENCY || profile == HIGH_EFFICIENCY_2);
}

static void send(wavecrest_codec *codec, const AVPacket *packet) {
    wavecrest_logged_errors = 0;
    int result = av.avcodec_send_packet(codec->context, packet);
    if (result < 0 || wavecrest_logged_errors) codec->is_damaged = true;
}

void wavecrest_codec_send_current(wavecrest_codec *codec, const wavecrest_demuxer *demuxer) {
    send(codec, demuxer->packet);
}

void wavecrest_codec_send(wavecrest_codec *codec, const wavecrest_packet *source) {
    if (!source) return send(codec, NULL);
    AVPacket *packet = codec->packet;
    if (av.av_new_packet(packet, source->size) < 0) {
        codec->is_damaged = true;
        return;
    }
    memcpy(packet->data, source->bytes, source->size);
    packet->pts = packet->dts = source->time;
    if (source->is_discarded) packet->flags |= AV_PKT_FLAG_DISCARD;
    if (source->skip_start || source->skip_end) {
        uint8_t *skip = av.av_packet_new_side_data(packet, AV_PKT_DATA_SKIP_SAMPLES, 10);
        if (skip) {
            AV_WL32(skip, source->skip_start);
            AV_WL32(skip + 4, source->skip_end);
        }
    }
    send(codec, packet);
    av.av_packet_unref(packet);
}

bool wavecrest_codec_receive(wavecrest_codec *codec, wavecrest_frame *found) {
    AVFrame *frame = codec->frame;
    wavecrest_logged_errors = 0;
    int result = av.avcodec_receive_frame(codec->context, frame);
    bool has_failed = result < 0 && result != AVERROR(EAGAIN) && result != AVERROR_EOF;
    if (has_failed || wavecrest_logged_errors) codec->is_damaged = true;
    if (result < 0) return false;
    if (frame->decode_error_flags || frame->flags & AV_FRAME_FLAG_CORRUPT) codec->is_damaged = true;
    *found = (wavecrest_frame){
        .frame_count = frame->nb_samples,
        .sample_rate = frame->sample_rate,
        .channel_count = frame->ch_layout.nb_channels,
        .time = frame->pts,
    };
    return true;
}

/// Nearly all lossy audio comes in this form, and the compiler vectorises this loop.
static void interleave_stereo(float *restrict target, const float *restrict left,
                              const float *restrict right, size_t count) {
    for (size_t index = 0; index < count; index++) {
        target[2 * index] = left[index];
        target[2 * index + 1] = right[index];
    }
}

void wavecrest_codec_copy_samples(const wavecrest_codec *codec, float *samples) {
    const AVFrame *frame = codec->frame;
    size_t width = frame->ch_layout.nb_channels, count = frame->nb_samples;
    uint8_t **planes = frame->extended_data;
    if (frame->format == AV_SAMPLE_FMT_FLTP && width == 2)
        return interleave_stereo(samples, (float *)planes[0], (float *)planes[1], count);

    bool is_planar = av.av_sample_fmt_is_planar(frame->format);
    size_t step = is_planar ? 1 : width;
#define CONVERT(Sample, zero, scale)                                                             \
    for (size_t channel = 0; channel < width; channel++) {                                       \
        const Sample *source = is_planar ? (Sample *)planes[channel] : (Sample *)planes[0] + channel; \
        for (size_t index = 0; index < count; index++)                                           \
            samples[index * width + channel] = (source[index * step] - zero) * scale;            \
    }                                                                                            \
    break
    switch (av.av_get_packed_sample_fmt(frame->format)) {
    case AV_SAMPLE_FMT_U8: CONVERT(uint8_t, 128, 0x1p-7f);
    case AV_SAMPLE_FMT_S16: CONVERT(int16_t, 0, 0x1p-15f);
    case AV_SAMPLE_FMT_S32: CONVERT(int32_t, 0, 0x1p-31f);
    case AV_SAMPLE_FMT_S64: CONVERT(int64_t, 0, 0x1p-63f);
    case AV_SAMPLE_FMT_DBL: CONVERT(double, 0, 1);
    default: CONVERT(float, 0, 1);
    }
}

int wavecrest_codec_speaker(const wavecrest_codec *codec, int channel) {
    return av.av_channel_layout_channel_from_index(&codec->frame->ch_layout, channel);
}

bool wavecrest_codec_take_damage(wavecrest_codec *codec) {
    bool was_damaged = codec->is_damaged;
    codec->is_damaged = false;
    return was_damaged;
}

#endif
