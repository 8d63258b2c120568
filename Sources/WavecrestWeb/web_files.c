// Every file under files/ but the type checker's. A browser test holds this list to the folder.
// The compiler names each embedded file as a dependency, so an edit to one rebuilds this.

#include "web_files.h"

#include <string.h>

// `#embed` is C23, which clang also takes in earlier modes.
#pragma clang diagnostic ignored "-Wc23-extensions"

static const struct {
    const char *name;
    const unsigned char *text;
} files[] = {
    {"embed.html", (const unsigned char[]){
#embed "files/embed.html" suffix(, 0)
    }},
    {"embed/embed.css", (const unsigned char[]){
#embed "files/embed/embed.css" suffix(, 0)
    }},
    {"icon.svg", (const unsigned char[]){
#embed "files/icon.svg" suffix(, 0)
    }},
    {"index.html", (const unsigned char[]){
#embed "files/index.html" suffix(, 0)
    }},
    {"player.js", (const unsigned char[]){
#embed "files/player.js" suffix(, 0)
    }},
    {"player/controller.js", (const unsigned char[]){
#embed "files/player/controller.js" suffix(, 0)
    }},
    {"player/controls.js", (const unsigned char[]){
#embed "files/player/controls.js" suffix(, 0)
    }},
    {"player/features/axis.js", (const unsigned char[]){
#embed "files/player/features/axis.js" suffix(, 0)
    }},
    {"player/features/clip.js", (const unsigned char[]){
#embed "files/player/features/clip.js" suffix(, 0)
    }},
    {"player/features/colors.js", (const unsigned char[]){
#embed "files/player/features/colors.js" suffix(, 0)
    }},
    {"player/features/idle.js", (const unsigned char[]){
#embed "files/player/features/idle.js" suffix(, 0)
    }},
    {"player/features/lender.js", (const unsigned char[]){
#embed "files/player/features/lender.js" suffix(, 0)
    }},
    {"player/features/listener.js", (const unsigned char[]){
#embed "files/player/features/listener.js" suffix(, 0)
    }},
    {"player/features/live-bins.js", (const unsigned char[]){
#embed "files/player/features/live-bins.js" suffix(, 0)
    }},
    {"player/features/live.js", (const unsigned char[]){
#embed "files/player/features/live.js" suffix(, 0)
    }},
    {"player/features/markers.js", (const unsigned char[]){
#embed "files/player/features/markers.js" suffix(, 0)
    }},
    {"player/features/meter-worklet.js", (const unsigned char[]){
#embed "files/player/features/meter-worklet.js" suffix(, 0)
    }},
    {"player/features/microphone.js", (const unsigned char[]){
#embed "files/player/features/microphone.js" suffix(, 0)
    }},
    {"player/features/overlay.js", (const unsigned char[]){
#embed "files/player/features/overlay.js" suffix(, 0)
    }},
    {"player/features/recorder.js", (const unsigned char[]){
#embed "files/player/features/recorder.js" suffix(, 0)
    }},
    {"player/features/selection.js", (const unsigned char[]){
#embed "files/player/features/selection.js" suffix(, 0)
    }},
    {"player/features/text.js", (const unsigned char[]){
#embed "files/player/features/text.js" suffix(, 0)
    }},
    {"player/features/viewport.js", (const unsigned char[]){
#embed "files/player/features/viewport.js" suffix(, 0)
    }},
    {"player/features/zoom.js", (const unsigned char[]){
#embed "files/player/features/zoom.js" suffix(, 0)
    }},
    {"player/gestures.js", (const unsigned char[]){
#embed "files/player/gestures.js" suffix(, 0)
    }},
    {"player/levels.js", (const unsigned char[]){
#embed "files/player/levels.js" suffix(, 0)
    }},
    {"player/options.js", (const unsigned char[]){
#embed "files/player/options.js" suffix(, 0)
    }},
    {"player/paint.js", (const unsigned char[]){
#embed "files/player/paint.js" suffix(, 0)
    }},
    {"player/peaks.js", (const unsigned char[]){
#embed "files/player/peaks.js" suffix(, 0)
    }},
    {"player/playback.js", (const unsigned char[]){
#embed "files/player/playback.js" suffix(, 0)
    }},
    {"player/stage.js", (const unsigned char[]){
#embed "files/player/stage.js" suffix(, 0)
    }},
    {"player/styles/bars.js", (const unsigned char[]){
#embed "files/player/styles/bars.js" suffix(, 0)
    }},
    {"player/styles/circular.js", (const unsigned char[]){
#embed "files/player/styles/circular.js" suffix(, 0)
    }},
    {"player/styles/classic.js", (const unsigned char[]){
#embed "files/player/styles/classic.js" suffix(, 0)
    }},
    {"player/styles/dots.js", (const unsigned char[]){
#embed "files/player/styles/dots.js" suffix(, 0)
    }},
    {"player/styles/line.js", (const unsigned char[]){
#embed "files/player/styles/line.js" suffix(, 0)
    }},
    {"player/styles/ring.js", (const unsigned char[]){
#embed "files/player/styles/ring.js" suffix(, 0)
    }},
    {"player/styles/scrubber.js", (const unsigned char[]){
#embed "files/player/styles/scrubber.js" suffix(, 0)
    }},
    {"player/styles/sized-bars.js", (const unsigned char[]){
#embed "files/player/styles/sized-bars.js" suffix(, 0)
    }},
    {"player/styles/wave.js", (const unsigned char[]){
#embed "files/player/styles/wave.js" suffix(, 0)
    }},
    {"player/time.js", (const unsigned char[]){
#embed "files/player/time.js" suffix(, 0)
    }},
    {"playground/cards.css", (const unsigned char[]){
#embed "files/playground/cards.css" suffix(, 0)
    }},
    {"playground/dom.js", (const unsigned char[]){
#embed "files/playground/dom.js" suffix(, 0)
    }},
    {"playground/editors.js", (const unsigned char[]){
#embed "files/playground/editors.js" suffix(, 0)
    }},
    {"playground/fields.js", (const unsigned char[]){
#embed "files/playground/fields.js" suffix(, 0)
    }},
    {"playground/layout.css", (const unsigned char[]){
#embed "files/playground/layout.css" suffix(, 0)
    }},
    {"playground/main.js", (const unsigned char[]){
#embed "files/playground/main.js" suffix(, 0)
    }},
    {"playground/panels.js", (const unsigned char[]){
#embed "files/playground/panels.js" suffix(, 0)
    }},
    {"playground/service.js", (const unsigned char[]){
#embed "files/playground/service.js" suffix(, 0)
    }},
    {"playground/snippets.js", (const unsigned char[]){
#embed "files/playground/snippets.js" suffix(, 0)
    }},
    {"playground/sources.js", (const unsigned char[]){
#embed "files/playground/sources.js" suffix(, 0)
    }},
    {"playground/state.js", (const unsigned char[]){
#embed "files/playground/state.js" suffix(, 0)
    }},
    {"playground/theme.css", (const unsigned char[]){
#embed "files/playground/theme.css" suffix(, 0)
    }},
};

size_t wavecrest_web_file_count(void) { return sizeof files / sizeof files[0]; }

wavecrest_web_file wavecrest_web_file_at(size_t index) {
    if (index >= wavecrest_web_file_count()) return (wavecrest_web_file){0};
    const unsigned char *text = files[index].text;
    return (wavecrest_web_file){files[index].name, text, strlen((const char *)text)};
}
