#include "wavecrest_curl.h"

#include <dlfcn.h>

#define FUNCTIONS(X)                                                                         \
    X(global_init) X(easy_init) X(easy_perform) X(easy_reset) X(easy_cleanup) X(easy_setopt) \
    X(easy_getinfo) X(slist_append) X(slist_free_all) X(url) X(url_set) X(url_get)           \
    X(url_cleanup) X(free)

#define DECLARE(name) __typeof__(curl_##name) *name;
static struct { FUNCTIONS(DECLARE) } curl;

bool wavecrest_curl_load(void) {
    void *library = dlopen("libcurl.so.4", RTLD_LAZY | RTLD_LOCAL);
#define FIND(name) && (curl.name = dlsym(library, "curl_" #name))
    return library FUNCTIONS(FIND);
}

CURLcode wavecrest_curl_global_init(void) { return curl.global_init(CURL_GLOBAL_DEFAULT); }
CURL *wavecrest_curl_easy_init(void) { return curl.easy_init(); }
CURLcode wavecrest_curl_easy_perform(CURL *handle) { return curl.easy_perform(handle); }
void wavecrest_curl_easy_reset(CURL *handle) { curl.easy_reset(handle); }
void wavecrest_curl_easy_cleanup(CURL *handle) { curl.easy_cleanup(handle); }

void wavecrest_curl_set_number(CURL *handle, CURLoption option, long value) {
    curl.easy_setopt(handle, option, value);
}

void wavecrest_curl_set_text(CURL *handle, CURLoption option, const char *value) {
    curl.easy_setopt(handle, option, value);
}

void wavecrest_curl_set_pointer(CURL *handle, CURLoption option, void *value) {
    curl.easy_setopt(handle, option, value);
}

void wavecrest_curl_set_callbacks(CURL *handle, void *context, curl_write_callback header,
                                  curl_write_callback write, curl_read_callback read,
                                  curl_xferinfo_callback progress,
                                  curl_opensocket_callback open_socket) {
    curl.easy_setopt(handle, CURLOPT_HEADERFUNCTION, header);
    curl.easy_setopt(handle, CURLOPT_HEADERDATA, context);
    curl.easy_setopt(handle, CURLOPT_WRITEFUNCTION, write);
    curl.easy_setopt(handle, CURLOPT_WRITEDATA, context);
    curl.easy_setopt(handle, CURLOPT_READFUNCTION, read);
    curl.easy_setopt(handle, CURLOPT_READDATA, context);
    curl.easy_setopt(handle, CURLOPT_XFERINFOFUNCTION, progress);
    curl.easy_setopt(handle, CURLOPT_XFERINFODATA, context);
    curl.easy_setopt(handle, CURLOPT_NOPROGRESS, 0L);
    curl.easy_setopt(handle, CURLOPT_OPENSOCKETFUNCTION, open_socket);
    curl.easy_setopt(handle, CURLOPT_OPENSOCKETDATA, context);
}

long wavecrest_curl_status(CURL *handle) {
    long status = 0;
    curl.easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &status);
    return status;
}

const char *wavecrest_curl_redirect(CURL *handle) {
    char *url = NULL;
    curl.easy_getinfo(handle, CURLINFO_REDIRECT_URL, &url);
    return url;
}

struct curl_slist *wavecrest_curl_slist_append(struct curl_slist *list, const char *text) {
    return curl.slist_append(list, text);
}

void wavecrest_curl_slist_free_all(struct curl_slist *list) { curl.slist_free_all(list); }

CURLU *wavecrest_curl_url(void) { return curl.url(); }

bool wavecrest_curl_url_set(CURLU *url, CURLUPart part, const char *text) {
    return curl.url_set(url, part, text, 0) == CURLUE_OK;
}

char *wavecrest_curl_url_get(CURLU *url, CURLUPart part) {
    char *text = NULL;
    return curl.url_get(url, part, &text, 0) == CURLUE_OK ? text : NULL;
}

void wavecrest_curl_url_cleanup(CURLU *url) { curl.url_cleanup(url); }
void wavecrest_curl_free(void *memory) { curl.free(memory); }
