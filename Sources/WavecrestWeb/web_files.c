// Every file under files/ but tsconfig.json. A browser test holds this list to the folder.

#include "web_files.h"

// `#embed` is C23, which clang also takes in earlier modes.
#pragma clang diagnostic ignored "-Wc23-extensions"

static const unsigned char embed_html[] = {
#embed "files/embed.html"
};
static const unsigned char embed_embed_css[] = {
#embed "files/embed/embed.css"
};
static const unsigned char icon_svg[] = {
#embed "files/icon.svg"
};
static const unsigned char index_html[] = {
#embed "files/index.html"
};
static const unsigned char player_js[] = {
#embed "files/player.js"
};

static const wavecrest_web_file files[] = {
    {"embed.html", embed_html, sizeof embed_html},
    {"embed/embed.css", embed_embed_css, sizeof embed_embed_css},
    {"icon.svg", icon_svg, sizeof icon_svg},
    {"index.html", index_html, sizeof index_html},
    {"player.js", player_js, sizeof player_js},
};

size_t wavecrest_web_file_count(void) { return sizeof files / sizeof files[0]; }

wavecrest_web_file wavecrest_web_file_at(size_t index) {
    return index < wavecrest_web_file_count() ? files[index] : (wavecrest_web_file){0};
}
