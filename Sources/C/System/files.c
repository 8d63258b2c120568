#include "files.h"

#include <sys/mman.h>

int wavecrest_memory_file(const char *name) { return memfd_create(name, MFD_CLOEXEC); }
