#include "library.h"

#if HAS_LIBAV

#include <dlfcn.h>

struct wavecrest_libav_functions wavecrest_libav;
_Thread_local int wavecrest_logged_errors;

static void count_error(void *source, int level, const char *format, va_list arguments) {
    if (level <= AV_LOG_ERROR) wavecrest_logged_errors++;
}

bool wavecrest_libav_load(void) {
    // libavformat brings the other two with it.
    void *library =
        dlopen("libavformat.so." AV_STRINGIFY(LIBAVFORMAT_VERSION_MAJOR), RTLD_LAZY | RTLD_LOCAL);
#define FIND(name) &&(av.name = dlsym(library, #name))
    if (!(library FUNCTIONS(FIND))) return false;
    // An older minor version may lack fields that the headers have.
    if (av.avformat_version() >> 8 < LIBAVFORMAT_VERSION_INT >> 8) return false;
    av.av_log_set_callback(count_error);
    return true;
}

#else

// With no headers, loading always fails. Nothing calls the other functions then, but the linker
// needs them.
bool wavecrest_libav_load(void) { return false; }

#define UNAVAILABLE(name)                       \
    void no_##name(void) __asm__("wavecrest_" #name); \
    void no_##name(void) { __builtin_trap(); }
UNAVAILABLE(demuxer_open) UNAVAILABLE(demuxer_close) UNAVAILABLE(demuxer_container)
UNAVAILABLE(demuxer_stream) UNAVAILABLE(demuxer_tag) UNAVAILABLE(demuxer_chapter)
UNAVAILABLE(demuxer_select) UNAVAILABLE(demuxer_next) UNAVAILABLE(demuxer_table_entry)
UNAVAILABLE(codec_open) UNAVAILABLE(codec_open_vorbis) UNAVAILABLE(codec_close)
UNAVAILABLE(codec_is_plain_aac) UNAVAILABLE(codec_send_current) UNAVAILABLE(codec_send)
UNAVAILABLE(codec_receive) UNAVAILABLE(codec_copy_samples) UNAVAILABLE(codec_speaker)
UNAVAILABLE(codec_take_damage)

#endif
