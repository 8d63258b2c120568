#include <seccomp.h>

/// Swift cannot import this function-like macro.
static inline uint32_t wavecrest_seccomp_errno(int code) { return SCMP_ACT_ERRNO(code); }
