// libcurl, loaded when it is first needed. Linking it would load thirty libraries into every
// process, workers too, whether or not anything is fetched.
#pragma once

#define CURL_DISABLE_DEPRECATION
#include <curl/curl.h>
#include <stdbool.h>

/// False if the library is not installed. Call it once, and nothing else here unless it succeeds.
bool wavecrest_curl_load(void);

CURLcode wavecrest_curl_global_init(void);
CURL *wavecrest_curl_easy_init(void);
CURLcode wavecrest_curl_easy_perform(CURL *handle);
void wavecrest_curl_easy_reset(CURL *handle);
void wavecrest_curl_easy_cleanup(CURL *handle);

// Swift cannot call variadic functions, so each type of option has a function of its own.
void wavecrest_curl_set_number(CURL *handle, CURLoption option, long value);
void wavecrest_curl_set_text(CURL *handle, CURLoption option, const char *value);
void wavecrest_curl_set_pointer(CURL *handle, CURLoption option, void *value);
void wavecrest_curl_set_callbacks(CURL *handle, void *context, curl_write_callback header,
                                  curl_write_callback write, curl_read_callback read,
                                  curl_xferinfo_callback progress,
                                  curl_opensocket_callback open_socket);

long wavecrest_curl_status(CURL *handle);
/// The absolute URL that the last reply redirected to, or NULL.
const char *wavecrest_curl_redirect(CURL *handle);

struct curl_slist *wavecrest_curl_slist_append(struct curl_slist *list, const char *text);
void wavecrest_curl_slist_free_all(struct curl_slist *list);

CURLU *wavecrest_curl_url(void);
bool wavecrest_curl_url_set(CURLU *url, CURLUPart part, const char *text);
/// NULL if the URL has no such part. The caller passes it to `wavecrest_curl_free`.
char *wavecrest_curl_url_get(CURLU *url, CURLUPart part);
void wavecrest_curl_url_cleanup(CURLU *url);
void wavecrest_curl_free(void *memory);
